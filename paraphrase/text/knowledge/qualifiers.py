"""Small words that limit a statement: how many, how often, how surely, how far.

A line of `qualifiers.txt` is one scale. Wordings parted by ` | ` say much the same, and those parted by
` || ` do not. A wording is a form or, for one Russian word, a lemma. The list is model-written.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from paraphrase.text.tokens import words

_MOST_WORDS = 3


class Qualifier(NamedTuple):
    """Both count from 1, through the whole list."""

    scale: int
    meaning: int


@cache
def qualifiers() -> dict[str, Qualifier]:
    listed: dict[str, Qualifier] = {}
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    meanings = [(scale, meaning) for scale, line in enumerate(lines, 1) for meaning in line.split(" || ")]
    for number, (scale, meaning) in enumerate(meanings, 1):
        listed |= {" ".join(words(wording)): Qualifier(scale, number) for wording in meaning.split(" | ")}
    return listed


def qualifier_at(forms: Sequence[str], place: int, lemma: str) -> tuple[Qualifier, int] | None:
    """The longest one that starts at `place` among words in lower case, and where it ends.

    >>> qualifier_at(["in", "no", "more", "than", "a", "day"], 1, "no")[1]
    4
    """
    for end in range(min(place + _MOST_WORDS, len(forms)), place, -1):
        if found := qualifiers().get(" ".join(forms[place:end])):
            return found, end
    return (found, place + 1) if (found := qualifiers().get(lemma)) else None
