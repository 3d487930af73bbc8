"""The Score step: batch scores, review and the spot check."""
