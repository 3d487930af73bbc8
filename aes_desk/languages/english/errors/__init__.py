"""Slips of spelling, grammar and punctuation. A false mark costs more than a missed one."""
