"""How the string kernel is counted."""
