"""Marks on an essay: its argument, its language and any cause for concern."""
