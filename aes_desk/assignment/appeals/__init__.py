"""What stands behind a grade: its history, and the evidence for it."""
