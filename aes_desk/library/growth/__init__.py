"""Change over the year on the absolute measure."""
