"""The lexicon of the `gloss` engine."""

LABSE = "sentence-transformers/LaBSE"
