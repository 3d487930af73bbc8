"""Strengths and next steps for a student, each resting on a place in their essay."""
