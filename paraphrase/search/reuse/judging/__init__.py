"""Which matches are reuse, as passages and shares."""
