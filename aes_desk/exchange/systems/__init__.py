"""What is particular to each learning system."""
