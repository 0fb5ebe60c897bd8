"""What changed in meaning between two documents: the rows of `diff`, and its report."""
