"""The two things that every layer speaks of: a pair of texts, and the grade given to it."""

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Pair = tuple[str, str]
# A start and an end, in characters.
Span = tuple[int, int]
Floats = NDArray[np.float64]
Grades = NDArray[np.int64]

T = TypeVar("T")

MAX_TEXT_CHARACTERS = 100_000
_CHARACTERS_A_PAIR = 400


class Grade(IntEnum):
    """A label's meaning. Any grade above zero is a paraphrase; `PARAPHRASE` leaves its kind unsaid."""

    NON_PARAPHRASE = 0
    NEAR_PARAPHRASE = 1
    PRECISE_PARAPHRASE = 2
    PARAPHRASE = 3

    @property
    def label(self) -> str:
        """The name that users see.

        >>> Grade.NEAR_PARAPHRASE.label
        'near-paraphrase'
        """
        return self.name.lower().replace("_", "-")


CLASSES = {
    2: (Grade.NON_PARAPHRASE, Grade.PARAPHRASE),
    3: (Grade.NON_PARAPHRASE, Grade.NEAR_PARAPHRASE, Grade.PRECISE_PARAPHRASE),
}


def two_class_grades(grades: Grades) -> Grades:
    """Near and precise paraphrases both become plain ones."""
    return np.where(grades > 0, Grade.PARAPHRASE, Grade.NON_PARAPHRASE).astype(np.int64)


def chunked(items: Iterable[T], size: int, pair_of: Callable[[T], Iterable[str]]) -> Iterator[list[T]]:
    """Lists of `size` items, or of fewer where the texts are long, so that memory stays flat.

    >>> [len(chunk) for chunk in chunked([("a", "b")] * 5, 2, tuple)]
    [2, 2, 1]
    """
    chunk, characters = [], 0
    for item in items:
        chunk.append(item)
        characters += sum(map(len, pair_of(item)))
        if len(chunk) == size or characters > size * _CHARACTERS_A_PAIR:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk
