"""Reasons for the teacher to look at an essay. No flag changes a score."""
