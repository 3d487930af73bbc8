"""AES Desk: learns a teacher's grading from a few essays and scores the rest."""

import os

__version__ = "0.2.0"

# Read when NumPy loads. After each product, OpenBLAS's idle threads would spin on cores that the encoder needs.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
