"""Overlap, alignment and mismatches of words, in the texts' own language."""

import math
from collections.abc import Sequence, Set
from typing import Any

import numpy as np
from rapidfuzz.distance import Indel, LCSseq, Levenshtein

from paraphrase.features.kravchenko.word_grids import share
from paraphrase.features.words.lexical import relatedness
from paraphrase.features.words.lexical.comparison import Comparison, Side, compare
from paraphrase.features.words.lexical.reading import PHRASE_LENGTHS
from paraphrase.pairs import Floats, Pair
from paraphrase.text.language import is_russian

_CONFLICTS = ("number", "date", "name", "negation", "opposites")
_OF_BOTH = (
    *("lemma_overlap", "lemma_bigram_overlap", "character_trigram_overlap", "character_similarity"),
    *("rare_overlap", "soft_overlap", "word_order", "length_ratio", "shared_rarity", "shared_numbers"),
    *("shared_names", "replaced_rarity", "sole_conflict", "russian_texts"),
    *(f"{kind}_conflict" for kind in _CONFLICTS),
    "edit_similarity",
    *(f"phrase_overlap_{length}" for length in PHRASE_LENGTHS),
)
_OF_EACH = (
    *("words", "covered", "softly_covered", "trigrams_covered", "unmatched_words", "unmatched_rarity"),
    *("rarest_unmatched", "unmatched_numbers", "unmatched_names", "unmatched_verbs", "opening_unmatched"),
)


class Lexical:
    columns = (*_OF_BOTH, *(f"{name}_{side}" for side in (1, 2) for name in _OF_EACH), *relatedness.COLUMNS)

    def score(self, pairs: Sequence[Pair]) -> Floats:
        rows = [_row(comparison, pair) for comparison, pair in zip(compare(pairs), pairs, strict=True)]
        return np.array(rows, float).reshape(len(pairs), len(self.columns))


def _dice(first: Set[Any], second: Set[Any]) -> float:
    return share(2 * len(first & second), len(first) + len(second))


def _row(comparison: Comparison, pair: Pair) -> list[float]:
    first, second = comparison.first, comparison.second
    one, other = first.reading, second.reading
    trigrams = len(one.trigrams & other.trigrams)
    each, (total_1, exact_1, soft_1, left_1) = _of_one(first, trigrams)
    each_2, (total_2, exact_2, soft_2, left_2) = _of_one(second, trigrams)
    in_order = LCSseq.similarity(list(one.content), list(other.content))
    kinds = [conflict.kind for conflict in comparison.conflicts]
    return [
        _dice(one.distinct, other.distinct),
        _dice(one.bigrams, other.bigrams),
        share(trigrams, math.sqrt(len(one.trigrams) * len(other.trigrams))),
        Indel.normalized_similarity(one.lowered, other.lowered),
        share(exact_1 + exact_2, total_1 + total_2),
        share(soft_1 + soft_2, total_1 + total_2),
        share(in_order, len(one.content) - len(first.own)),
        len(one.lowered) / len(other.lowered),
        exact_1,
        len(one.numbers & other.numbers),
        len(one.names & other.names),
        min(left_1, left_2),
        _is_sole_conflict(comparison),
        is_russian(pair[0]) + is_russian(pair[1]),
        *[kind in kinds for kind in _CONFLICTS],
        Levenshtein.normalized_similarity(one.lowered, other.lowered),
        *map(_dice, one.phrases, other.phrases),
        *each,
        *each_2,
        *relatedness.relatedness(comparison),
    ]


def _of_one(side: Side, shared_trigrams: int) -> tuple[list[float], tuple[float, float, float, float]]:
    """`_OF_EACH`, then sums of rarity: of all words, the shared, the softly matched, and the rest."""
    reading, rarity = side.reading, side.reading.content
    total = sum(rarity.values())
    exact = max(total - sum([rarity[lemma] for lemma in side.own]), 0.0)
    soft = exact + sum([rarity[lemma] * best**2 for lemma, best in zip(side.own, side.best, strict=True)])
    left = [rarity[lemma] for lemma in side.unmatched]
    columns = [
        len(reading.lemmas),
        share(exact, total),
        share(soft, total),
        share(shared_trigrams, len(reading.trigrams)),
        len(left),
        sum(left),
        max(left, default=0.0),
        len(reading.numbers.intersection(side.unmatched)),
        len(reading.names.intersection(side.unmatched)),
        len(reading.verbs.intersection(side.unmatched)),
        bool(left) and side.unmatched[0] == next(iter(rarity)),
    ]
    return columns, (total, exact, soft, sum(left))


def _is_sole_conflict(comparison: Comparison) -> bool:
    """A number, date or negation in conflict, and nothing else. A negated opposite ("not guilty") is two."""
    if [conflict.kind for conflict in comparison.conflicts] not in (["number"], ["date"], ["negation"]):
        return False
    kind, first, second = comparison.conflicts[0]
    explained = 0 if kind == "negation" else len(first) + len(second)
    return len(comparison.first.unmatched) + len(comparison.second.unmatched) <= explained
