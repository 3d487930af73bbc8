"""Giving a grade, by button or by key."""
