"""Which sentences of two files say the same."""
