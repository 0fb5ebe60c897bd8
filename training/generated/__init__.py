"""Training pairs that teach what the public corpora lack. They are model-labelled or made by rule."""

from training.generated.pairing import generated_pairs

__all__ = ["generated_pairs"]
