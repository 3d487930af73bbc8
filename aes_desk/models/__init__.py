"""Pretrained models and shipped weights: installing, loading and running them, and the cache of their results."""
