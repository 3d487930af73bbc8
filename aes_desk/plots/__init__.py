"""Drawing on a matplotlib Figure."""
