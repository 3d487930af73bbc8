"""Finding passages, and whole essays, that are about something else."""
