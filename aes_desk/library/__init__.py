"""What outlives an assignment: where each one is, the students and their sections, and growth over the year."""
