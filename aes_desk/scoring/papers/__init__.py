"""The published methods: Phandi et al. (2015) and Cozma et al. (2018)."""
