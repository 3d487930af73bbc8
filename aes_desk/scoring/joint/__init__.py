"""The default scorer: the correlated model as a Gaussian process, on the string kernel and style features."""
