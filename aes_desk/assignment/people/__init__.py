"""Whose each essay is, the roster and its sections."""
