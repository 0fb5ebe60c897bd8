"""Sentence BLEU with the first two smoothing methods of Chen and Cherry (2014)."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from paraphrase.pairs import Floats, Pair
from paraphrase.text.tokens import words

ORDERS = (1, 2, 3, 4)
_EPSILON = 0.1

Grams = list[Counter[tuple[str, ...]]]


def count_grams(tokens: Sequence[str]) -> Grams:
    """The n-grams of each order."""
    shifted = [tokens[shift:] for shift in range(len(ORDERS))]
    return [Counter(zip(*shifted[:order], strict=False)) for order in ORDERS]


def bleu_scores(reference: Grams, candidate: Grams) -> list[float]:
    """BLEU up to each order with smoothing 1, then the same with smoothing 2."""
    matches = [
        sum(min(ours[gram], theirs[gram]) for gram in ours.keys() & theirs.keys())
        for ours, theirs in zip(candidate, reference, strict=True)
    ]
    if not matches[0]:
        return [0.0] * 2 * len(ORDERS)
    length = candidate[0].total()
    brevity = math.exp(min(0.0, 1 - reference[0].total() / length))
    floored, add_one = [], []
    floored_product = add_one_product = 1.0
    for order, matched in zip(ORDERS, matches, strict=True):
        total, added = max(1, length - order + 1), order > 1
        floored_product *= (matched or _EPSILON) / total
        add_one_product *= (matched + added) / (total + added)
        floored.append(brevity * floored_product ** (1 / order))
        add_one.append(brevity * add_one_product ** (1 / order))
    return floored + add_one


class Bleu:
    """The second text scored against the first, on lower-cased words of any language."""

    columns = tuple(f"smooth{method}_{order}" for method in (1, 2) for order in ORDERS)

    def score(self, pairs: Sequence[Pair]) -> Floats:
        grams = lru_cache(maxsize=1024)(lambda text: count_grams(words(text.lower())))
        rows = [bleu_scores(grams(first), grams(second)) for first, second in pairs]
        return np.array(rows).reshape(len(pairs), len(self.columns))
