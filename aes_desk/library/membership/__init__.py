"""Who belongs to a year and to each assignment, worked out from the files."""
