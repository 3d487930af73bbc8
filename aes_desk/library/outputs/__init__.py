"""What leaves the library: printed pages and the growth table."""
