"""The part that each sentence plays in an argument, and what the argument lacks."""
