"""A generated pair with its grade, and a corpus of them."""

from random import Random

import numpy as np

from paraphrase.pairs import Grade, Pair
from paraphrase.text.normalise import normalise
from training.data.corpora import Corpus

Row = tuple[str, str, Grade]


def as_corpus(rows: list[Row], random: Random) -> Corpus:
    """Shuffled, each pair once and in a random order."""
    random.shuffle(rows)
    graded: dict[frozenset[str], tuple[Pair, Grade]] = {}
    for first, second, grade in rows:
        first, second = random.sample([normalise(first), normalise(second)], 2)
        if first != second:
            graded.setdefault(frozenset((first, second)), ((first, second), grade))
    return Corpus(
        [pair for pair, _ in graded.values()], np.array([grade for _, grade in graded.values()], np.int64)
    )
