"""A scan's result as a page."""
