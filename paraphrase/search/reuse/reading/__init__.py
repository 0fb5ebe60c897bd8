"""Files as the sentences that `scan` compares."""
