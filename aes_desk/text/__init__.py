"""Normalising, tokens, tags and spelling."""
