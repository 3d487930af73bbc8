"""The pretrained models: installing, loading and running them."""
