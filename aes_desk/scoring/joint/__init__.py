"""The default scorer: Phandi et al.'s correlated model as a Gaussian process, on Cozma et al.'s string kernel and more."""
