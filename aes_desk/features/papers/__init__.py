"""What only the published methods use: EASE's features and BOSWE."""
