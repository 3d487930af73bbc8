"""The Feedback step: the whole class at once."""
