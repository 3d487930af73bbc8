"""One analysis of a class, which the scorer, flags, marks, feedback and growth all read."""
