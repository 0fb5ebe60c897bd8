"""Vectors of common Russian and English lemmas, in one space, which `training` builds."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from paraphrase.pairs import Floats

VECTORS_FILE = Path(__file__).with_name("word_vectors.npz")
# Vectors are whole numbers of about this length, so their products are exact in any order of summing.
LENGTH = 64


@cache
def _table() -> tuple[dict[str, int], Floats]:
    with np.load(VECTORS_FILE) as arrays:
        lemmas = arrays["lemmas"].item().decode().split("\n")
        return dict(zip(lemmas, range(len(lemmas)), strict=True)), np.pad(arrays["vectors"], [(0, 1), (0, 0)])


def word_vectors(lemmas: Iterable[str]) -> Floats:
    """A row for each lemma; zeros for one that is not listed."""
    rows, vectors = _table()
    return vectors.take([rows.get(lemma, -1) for lemma in lemmas], axis=0).astype(np.float64)
