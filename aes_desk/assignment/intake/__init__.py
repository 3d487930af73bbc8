"""Bringing an import into an assignment."""
