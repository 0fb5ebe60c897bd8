"""Sentence BLEU from sacrebleu, with the first two smoothing methods of Chen and Cherry (2014)."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from sacrebleu import BLEU, extract_word_ngrams

from paraphrase.pairs import Floats, Pair
from paraphrase.text.tokens import words

ORDERS = (1, 2, 3, 4)
_SMOOTHING = ("floor", "add-k")

Grams = list[Counter[str]]


def count_grams(tokens: Sequence[str]) -> Grams:
    """The n-grams of each order."""
    return [extract_word_ngrams(list(tokens), order) for order in ORDERS]


def bleu_scores(reference: Grams, candidate: Grams) -> tuple[float, ...]:
    """BLEU up to each order with smoothing 1, then the same with smoothing 2."""
    matches = tuple((ours & theirs).total() for ours, theirs in zip(candidate, reference, strict=True))
    return _from_counts(matches, candidate[0].total(), reference[0].total())


@lru_cache(maxsize=1 << 14)
def _from_counts(matches: tuple[int, ...], length: int, reference_length: int) -> tuple[float, ...]:
    # A text shorter than the order counts as one n-gram, as in NLTK, so that its score is not always 0.
    totals = [max(1, length - order + 1) for order in ORDERS]
    scores = (
        BLEU.compute_bleu([*matches], [*totals], length, reference_length, method, max_ngram_order=order)
        for method in _SMOOTHING
        for order in ORDERS
    )
    return tuple(min(bleu.score / 100, 1.0) for bleu in scores)


class Bleu:
    """The second text scored against the first, on lower-cased words of any language."""

    columns = tuple(f"smooth{method}_{order}" for method in (1, 2) for order in ORDERS)

    def score(self, pairs: Sequence[Pair]) -> Floats:
        grams = lru_cache(maxsize=1024)(lambda text: count_grams(words(text.lower())))
        rows = [bleu_scores(grams(first), grams(second)) for first, second in pairs]
        return np.array(rows).reshape(len(pairs), len(self.columns))
