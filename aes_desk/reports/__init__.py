"""What is printed: the class report and the students' feedback sheets."""
