"""The students of a year: who they are, their sections, their work, and removing one."""
