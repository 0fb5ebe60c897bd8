"""Statements of the two texts that cannot both hold: amounts, times, dates, opposites, negations, emoji."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from paraphrase.features.kravchenko.word_grids import share
from paraphrase.features.words.lexical.comparison import WordConflict
from paraphrase.pairs import Floats, Pair
from paraphrase.text.facts import unmatched_facts
from paraphrase.text.facts.units import SHARE
from paraphrase.text.knowledge.alternatives import differing_choices
from paraphrase.text.knowledge.emoji import own_emoji, with_like_emoji_unified
from paraphrase.text.knowledge.opposites import lemma, opposed_words
from paraphrase.text.knowledge.stopwords import NEGATIONS, STOP_WORDS
from paraphrase.text.tokens import words

_KINDS = ("amount", "time", "date", "relative date", "emoji", "unit", "opposites", "negation")
# Lemmas that deny without a "not".
_DENIALS = NEGATIONS | frozenset(
    "fail refuse unable lack hardly отказаться отказываться отсутствовать невозможно никакой никуда".split()  # noqa: SIM905
)
_COUNTED_AS = {"alternatives": "opposites", "sign": "amount"}
# Not the dash of a range or of a name: 3-5, 3 -5, COVID-19.
_NEGATIVE_FIGURE = re.compile(r"(?<![^\s(])(?<!\d )[-−][$€£]?(\d+(?:[.,]\d+)*)")
_LETTERS_OF_A_STEM = 5
_WORDS_OF_A_STATEMENT = 15
_OTHER_DIFFERENCES_BESIDE_A_CHOICE = 2


class Facts:
    columns = (
        *(f"{kind.replace(' ', '_')}_conflict" for kind in _KINDS),
        *("conflict", "rest_overlap", "rest_words", "conflict_in_same_words", "sole_conflict", "lone_facts"),
        *("decisive_conflict", "minimal_pair"),
    )

    def score(self, pairs: Sequence[Pair]) -> Floats:
        return np.array([_row(pair) for pair in pairs], float).reshape(len(pairs), len(self.columns))


def conflicts_in(pair: Pair) -> list[WordConflict]:
    """Words are as written, but opposites and negations are in lower case."""
    return _examined(pair)[0]


def _examined(pair: Pair) -> tuple[list[WordConflict], int]:
    """The conflicts, and the number of facts that only one text states."""
    conflicts = []
    left_over = [[fact for fact in side if not fact.weak] for side in unmatched_facts(pair)]
    for kind in _KINDS[:4] if all(left_over) else ():
        ours, theirs = (
            [text[fact.start : fact.end] for fact in facts if fact.kind == kind]
            for text, facts in zip(pair, left_over, strict=True)
        )
        if ours and theirs:
            values = [[fact.values for fact in facts if fact.kind == kind] for facts in left_over]
            conflicts.append(WordConflict("unit" if values[0] == values[1] else kind, ours, theirs))
    first, second = map(_words, pair)
    if all(own_emoji(pair)) and all(emoji := own_emoji(with_like_emoji_unified(pair))):
        conflicts.append(WordConflict("emoji", *emoji))
    opposed = next(opposed_words(first - second, second - first), None)
    denials = [sorted(filter(is_denial, side)) for side in (first, second)]
    # "Not guilty" and "innocent" agree.
    if opposed and bool(denials[0]) == bool(denials[1]):
        conflicts.append(WordConflict("opposites", [opposed[0]], [opposed[1]]))
    elif bool(denials[0]) != bool(denials[1]) and (not opposed or any(map(is_denial, opposed))):
        conflicts.append(WordConflict("negation", *denials))
    if not opposed and bool(denials[0]) == bool(denials[1]):
        conflicts += _conflict_of_choices(pair)
    return conflicts + _conflict_of_signs(pair), sum(map(len, left_over))


def _conflict_of_signs(pair: Pair) -> list[WordConflict]:
    """Only where the other text has no word of its own to stand for the minus, as "fell" or "below" may."""
    negative = [set(_NEGATIVE_FIGURE.findall(text)) for text in pair]
    for side in (0, 1):
        for figure in sorted(negative[side] - negative[1 - side]):
            if figure in (plain := _words(pair[1 - side])) and plain <= _words(pair[side]):
                return [WordConflict("sign", *([f"-{figure}"], [figure])[:: -1 if side else 1])]
    return []


def _conflict_of_choices(pair: Pair) -> list[WordConflict]:
    """Only in short texts that are otherwise much the same, where the two words must have one role."""
    if not _is_short(pair) or not (choices := differing_choices(*map(_forms, pair))):
        return []
    first, second = _other_stems(pair, _words(" ".join(choices)))
    is_one_request = len(first ^ second) <= _OTHER_DIFFERENCES_BESIDE_A_CHOICE
    return [WordConflict("alternatives", [choices[0]], [choices[1]])] if is_one_request else []


def _is_short(pair: Pair) -> bool:
    return max(len(text.split()) for text in pair) <= _WORDS_OF_A_STATEMENT


def _other_stems(pair: Pair, disputed: set[str]) -> list[set[str]]:
    return [{_stem(word) for word in _words(text) - disputed} - {""} for text in pair]


def _forms(text: str) -> list[str]:
    return words(text.lower().replace("’", "'").replace("ё", "е"))


def _words(text: str) -> set[str]:
    return set(_forms(text))


@lru_cache(maxsize=1 << 16)
def is_denial(word: str) -> bool:
    return word in _DENIALS or lemma(word) in _DENIALS


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    """Empty for a function word."""
    return "" if word in STOP_WORDS or word in NEGATIONS else lemma(word)[:_LETTERS_OF_A_STEM]


def _row(pair: Pair) -> list[float]:
    conflicts, lone_facts = _examined(pair)
    kinds = [conflict.kind for conflict in conflicts]
    if not conflicts:
        return [0.0] * (len(Facts.columns) - 3) + [min(lone_facts, 5), 0, 0]
    disputed = _words(" ".join(word for conflict in conflicts for word in conflict.first + conflict.second))
    first, second = _other_stems(pair, disputed)
    overlap = share(2 * len(first & second), len(first) + len(second)) if first or second else 1.0
    own_words = len(first ^ second)
    # The fewer other differences there are, the more the conflict is what the pair is about.
    in_same_words = 1 / (1 + own_words / 2)
    flags = [any(_COUNTED_AS.get(found, found) == kind for found in kinds) for kind in _KINDS]
    rest = overlap, min(own_words, 20), in_same_words, own_words == 0
    is_minimal = own_words == 0 and _in_order(pair[0], disputed) == _in_order(pair[1], disputed)
    return [*flags, 1, *rest, min(lone_facts, 5), _is_decisive(pair, kinds), is_minimal]


def _in_order(text: str, disputed: set[str]) -> list[str]:
    """The other words' stems. Where they move, opposites may agree: A is above B, and B is below A."""
    return [stem for word in _forms(text) if word not in disputed and (stem := _stem(word))]


def _is_decisive(pair: Pair, kinds: list[str]) -> bool:
    """In short texts, a conflict between words that networks take for synonyms."""
    if not _is_short(pair):
        return False
    is_of_shares = "amount" in kinds and any(
        fact.unit == SHARE for side in unmatched_facts(pair) for fact in side
    )
    return is_of_shares or not {"time", "relative date", "unit", "emoji", *_COUNTED_AS}.isdisjoint(kinds)
