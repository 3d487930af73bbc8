"""What is known of each language: its words, its conventions, its marks and its remarks."""
