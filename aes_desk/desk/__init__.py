"""The teacher's operations, and the jobs that run off the main thread."""
