"""What is known of single words: WordNet, vectors, acronyms, opposites and function words."""
