"""Essays as numbers and kernels."""
