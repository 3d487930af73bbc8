"""An essay set for reading, and what is read beside it."""
