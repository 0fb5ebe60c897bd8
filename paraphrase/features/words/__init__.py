"""Our own toolkits over the words of a pair, in the texts' own language."""
