"""The teacher's operations on one assignment, with undo."""
