"""Models and metrics."""
