"""AES Desk: learns a teacher's grading from a few essays and scores the rest."""

__version__ = "0.2.0"
