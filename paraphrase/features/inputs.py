"""The forms in which the library takes pairs."""

import math
from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any

from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message
from paraphrase.pairs import MAX_TEXT_CHARACTERS, Pair
from paraphrase.text.normalise import normalise

_EXPECTED = "expected a list of pairs of texts, an (n, 2) array or a two-column data frame"


def as_pairs(data: Any) -> list[Pair]:
    """Normalised pairs. A missing value is an empty text, and a number is its figures.

    >>> as_pairs([(" a  b", 7), ("c", None)])
    [('a b', '7'), ('c', '')]
    """
    if hasattr(data, "to_numpy"):
        data = data.to_numpy()
    if isinstance(data, str | bytes | Mapping) or not isinstance(data, Iterable):
        raise ParaphraseError(f"{_EXPECTED}; got {type(data).__name__}")
    pairs = []
    for row, pair in enumerate(data):
        if isinstance(pair, str | bytes | Mapping | set) or not hasattr(pair, "__len__"):
            raise ParaphraseError(f"{_EXPECTED}; item {row} is {type(pair).__name__}, not a pair")
        if len(pair) != 2:
            raise ParaphraseError(f"{_EXPECTED}; item {row} has {len(pair)} parts")
        first, second = pair
        pairs.append((as_text(first, row), as_text(second, row)))
    return pairs


def as_text(value: Any, row: int) -> str:
    if not isinstance(value, str):
        if value is None or str(value) == "<NA>" or (isinstance(value, float) and math.isnan(value)):
            return ""
        if not isinstance(value, Number):
            raise ParaphraseError(f"item {row}: expected a text, got {type(value).__name__}")
        value = str(value)
    if len(value) > MAX_TEXT_CHARACTERS:
        raise ParaphraseError(
            Message(
                "item {row}: a text may have {most:,} characters; this one has {length:,}",
                row=row,
                most=MAX_TEXT_CHARACTERS,
                length=len(value),
            )
        )
    return normalise(value)


def as_names(names: str | Iterable[str] | None) -> list[str]:
    """One name given alone is a list of one, not of its letters."""
    return [names] if isinstance(names, str) else list(names or ())
