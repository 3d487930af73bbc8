"""Protocols that question the default scorer alone: one a file, each listed in `choices.STUDIES`."""
