"""What is said to the student: the teacher's comment, and the drafted remarks."""
