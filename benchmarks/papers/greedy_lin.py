"""The greedy Lin score through the compiled index, against the same score through nltk's WordNet reader.

Run as `python -m benchmarks.papers.greedy_lin [PAIRS]`, on MSRP's train part or a sample. Both sides start
from the same base forms, with WordNet loaded and no word looked up. nltk does each word and word pair once.
"""

import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.papers.nltk_wordnet import nltk_wordnet
from paraphrase.features.kravchenko.semilar.matching import greedy
from paraphrase.features.kravchenko.semilar.toolkit import LIN_THRESHOLD, greedy_lin
from paraphrase.features.kravchenko.word_grids import word_grids
from paraphrase.pairs import Pair
from paraphrase.text.knowledge.wordnet import lookup
from paraphrase.text.terms import content_terms
from training.data import corpora

TARGET = 20


def through_index(pairs: list[Pair], terms: dict[str, list[str]]) -> list[float]:
    return [score for _, grid in word_grids(pairs, terms.__getitem__) for score in greedy_lin(grid)]


def through_nltk(pairs: list[Pair], terms: dict[str, list[str]], reader: Any, brown: Any) -> list[float]:
    synsets = cache(reader.synsets)

    @cache
    def similarity(first: str, second: str) -> float:
        if first == second or any(set(synsets(first, part)) & set(synsets(second, part)) for part in "nvar"):
            return 1.0
        senses = (
            (one, other) for part in "nv" for one in synsets(first, part) for other in synsets(second, part)
        )
        return float(max((one.lin_similarity(other, brown) for one, other in senses), default=0))

    scores = []
    for first, second in pairs:
        matrix = np.array(
            [[similarity(*sorted([one, other])) for other in terms[second]] for one in terms[first]]
        )
        scores.append(greedy(matrix, LIN_THRESHOLD))
    return scores


def main(size: int = sys.maxsize) -> None:
    pairs = corpora.msrp("train").sample(size).pairs
    terms = {text: content_terms(text) for pair in pairs for text in pair}
    lookup._readings.cache_clear()
    with tempfile.TemporaryDirectory() as scratch:
        reader, brown = nltk_wordnet(Path(scratch))
        start = time.process_time()
        ours = through_index(pairs, terms)
        middle = time.process_time()
        theirs = through_nltk(pairs, terms, reader, brown)
        end = time.process_time()
    np.testing.assert_allclose(ours, theirs, atol=1e-12)
    ratio = (end - middle) / (middle - start)
    print(f"{len(pairs):,} pairs, equal scores: index {middle - start:.2f} s, nltk {end - middle:.2f} s")
    print(f"{ratio:.0f} times as fast; the target is {TARGET}")
    sys.exit(ratio < TARGET)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
