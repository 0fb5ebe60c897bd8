"""Batches for the measures that compare each word of one text with each word of the other."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np

from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message
from paraphrase.pairs import Floats, Pair
from paraphrase.text.grid import WordGrid
from paraphrase.text.ragged import portions

# A matrix of this many words each way takes 200 MB.
MAX_DISTINCT_WORDS = 5_000
_CELLS_A_GRID = 1 << 17


def word_grids(
    pairs: Sequence[Pair], distinct_words: Callable[[str], Sequence[str]]
) -> Iterator[tuple[slice, WordGrid]]:
    """Slices of the batch, each with the grid of its words, small enough to keep memory flat."""

    @cache
    def words_of(text: str) -> Sequence[str]:
        found = distinct_words(text)
        if len(found) > MAX_DISTINCT_WORDS:
            raise ParaphraseError(
                Message(
                    "the toolkits that align words take at most {most:,} distinct words in a "
                    "text; found {found:,} in the text that begins {opening!r}",
                    most=MAX_DISTINCT_WORDS,
                    found=len(found),
                    opening=text[:30],
                )
            )
        return found

    words = [(words_of(first), words_of(second)) for first, second in pairs]
    sizes = np.array([(len(first) + 1) * (len(second) + 1) for first, second in words], np.int64)
    for part in portions(sizes, _CELLS_A_GRID):
        yield part, WordGrid(words[part])


def best_matches(similarity: Floats) -> tuple[Floats, Floats]:
    """How like its closest word in the other text each word is: the first text's, then the second's."""
    return similarity.max(axis=1, initial=0.0), similarity.max(axis=0, initial=0.0)


def share(part: float, whole: float) -> float:
    """A share of nothing is zero."""
    return part / whole if whole else 0.0
