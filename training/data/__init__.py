"""The corpora, read in place, in their parts."""
