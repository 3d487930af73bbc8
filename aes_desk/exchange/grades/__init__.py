"""Grades as people write them, their scales and their points."""
