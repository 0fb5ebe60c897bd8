"""Normalising, tokens, language, sentences and knowledge of words."""
