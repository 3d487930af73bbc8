"""The main window, its menus and the start page."""
