"""Giving the user's own file back, with fewer rows or more columns and all else as it was."""
