"""Plain values that the layers pass round. Free of numpy, so that the window can load them at once."""
