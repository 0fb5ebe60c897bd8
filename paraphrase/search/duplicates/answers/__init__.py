"""Questions against an FAQ: the wordings of an answer count together, and a match carries a decision."""
