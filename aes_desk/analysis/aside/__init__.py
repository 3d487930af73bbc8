"""What surrounds an essay and is no part of it: one kind a file."""
