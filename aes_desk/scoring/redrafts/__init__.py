"""Scoring a redraft from the grade of its earlier draft."""
