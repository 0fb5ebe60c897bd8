"""Builds the lexicon of the `gloss` engine: `python -m training.resources.gloss`."""
