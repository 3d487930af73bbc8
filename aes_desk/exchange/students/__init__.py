"""Names and ids, and the one place where an essay meets a student."""
