"""Charts, on a matplotlib figure."""
