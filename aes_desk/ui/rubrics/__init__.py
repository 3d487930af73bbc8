"""Editing, importing and showing a rubric."""
