"""The 13 string measures of DKPro Similarity (Bär, Zesch and Gurevych, 2013) that Kravchenko uses."""

from paraphrase.features.kravchenko.dkpro.toolkit import DKPro

__all__ = ["DKPro"]
