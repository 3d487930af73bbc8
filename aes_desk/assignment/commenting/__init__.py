"""What the student is told: marks, remarks, comments, and what a revision did with them."""
