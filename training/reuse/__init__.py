"""The models of `scan`."""
