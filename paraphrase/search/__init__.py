"""Paraphrases in a collection, and reused passages in documents."""
