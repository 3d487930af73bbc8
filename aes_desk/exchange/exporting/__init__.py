"""From scores to files: our own tables, and the teacher's gradebook."""
