"""The information content of an English word, from its frequency."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from paraphrase.pairs import Floats

_CORPUS_WORDS = 1e6  # The size of the Brown corpus, which the papers count in.


@lru_cache(maxsize=1 << 16)
def _information(word: str) -> float:
    from wordfreq import word_frequency

    return 1 - math.log1p(word_frequency(word, "en") * _CORPUS_WORDS) / math.log1p(_CORPUS_WORDS)


def information(words: Sequence[str]) -> Floats:
    """As Li and others (2006) define it: about 0.2 for "the", and 1 for a word never seen."""
    return np.array([_information(word) for word in words])
