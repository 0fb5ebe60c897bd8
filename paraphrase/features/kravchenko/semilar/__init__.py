"""The six scores of SEMILAR (Rus and others, 2013) that Kravchenko uses."""

from paraphrase.features.kravchenko.semilar.toolkit import Semilar

__all__ = ["Semilar"]
