"""Work on paper: reading its pages, and giving out a pile."""
