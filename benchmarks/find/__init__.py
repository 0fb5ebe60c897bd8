"""Quality and cost of `find` and the collection."""
