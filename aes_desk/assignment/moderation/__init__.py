"""A second marker: the blind sample that goes out, the grades that come back, and how well they agree."""
