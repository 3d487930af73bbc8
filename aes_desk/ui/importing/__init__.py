"""The dialog in which a teacher checks and corrects how their files were read."""
