"""Bringing in a rubric, and showing its descriptors."""
