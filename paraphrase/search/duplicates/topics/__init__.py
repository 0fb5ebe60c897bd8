"""`topics`: texts sorted by what they are about."""
