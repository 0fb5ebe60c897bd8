"""The shipped pair models and their networks."""
