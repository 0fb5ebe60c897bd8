"""Quality and cost of `scan`."""
