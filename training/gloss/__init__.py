"""Builds the lexicon of the `gloss` engine: `python -m training.gloss`."""
