"""Slow work, done away from the window."""
