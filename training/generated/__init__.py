"""Training pairs that teach what the public corpora lack. They are model-labelled or made by rule."""

from training.generated.pairing import drills, generated_pairs

__all__ = ["drills", "generated_pairs"]
