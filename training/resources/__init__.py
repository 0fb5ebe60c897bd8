"""The shipped word lists and vectors."""
