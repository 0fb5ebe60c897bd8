"""Which texts are wordings of which answer, and which of them a question is weighed against."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from paraphrase.encoders.transformer import Array
from paraphrase.io.tables.cells import cell_text
from paraphrase.io.tables.names import name_key
from paraphrase.search.duplicates.answers.term_weights import TermWeights, letter_runs
from paraphrase.search.retrieval.ngrams import ngrams
from paraphrase.text.normalise import normalise
from paraphrase.text.ragged import Ids, ranges

# In place of a row, for a wording that is a correction; and of an answer, below this, for one that has none.
TAUGHT = -1
_ANSWER_NAMES = ("answer", "ответ", "answers", "ответы")
_MOST_WORDINGS = 12
_TEXTS_IN_BACKGROUND = 1_000
# The mean of a small FAQ is mostly its own answers, so it is drawn towards zero as if by this many texts.
MEAN_DAMPING = 10


class Background(NamedTuple):
    """What an FAQ's texts have in common, and so tells no answer from another. Without vectors, lemmas."""

    letters: TermWeights
    lemmas: TermWeights | None
    mean: Array | None


def background_of(texts: Sequence[str], vectors: Array | None) -> Background:
    letters = TermWeights(texts, letter_runs)
    if vectors is None:
        return Background(letters, TermWeights(texts, ngrams), None)
    return Background(letters, None, vectors.sum(axis=0) / (len(vectors) + MEAN_DAMPING))


def answer_column_among(names: Iterable[str]) -> str | None:
    return next((name for name in names if name_key(name) in _ANSWER_NAMES), None)


def answer_key(cell: object) -> str:
    """Empty for a row with no answer. Letter case counts: an answer may be a link or a code."""
    return normalise(cell_text(cell))


def first_rows(rows: Iterable[int], answers: Iterable[str]) -> list[int]:
    """Each answer goes by its first row. A row with no answer stands alone.

    >>> first_rows(range(5), ["By card", "", "No", "By card", ""])
    [0, 1, 2, 0, 4]
    """
    firsts: dict[str, int] = {}
    return [firsts.setdefault(one, row) if one else row for row, one in zip(rows, answers, strict=True)]


class Faq:
    """A wording is the `key` of a text, an `answer` and a `row`. They are sorted by answer, rows first."""

    def __init__(self, wordings: Sequence[tuple[int, int, int]]) -> None:
        keys, answers, rows = np.array(wordings, np.int64).reshape(-1, 3).T
        order = np.lexsort((rows, rows == TAUGHT, answers))
        self.keys, self.answers, self.rows = keys[order], answers[order], rows[order]
        self.is_grouped = bool((answers != rows).any())
        self._by_key = np.lexsort((self.rows, self.keys))
        self._sorted_keys = self.keys[self._by_key]
        self._firsts = np.flatnonzero(self.answers == self.rows)

    @property
    def typical_keys(self) -> list[int]:
        """Of some of the rows, evenly spread."""
        keys = np.unique(self.keys[self.rows != TAUGHT])
        return list(keys[:: len(keys) // _TEXTS_IN_BACKGROUND + 1].tolist())

    def wordings_of(self, keys: Sequence[int], most: int) -> Ids:
        """Up to `most` for each key, in the keys' order."""
        starts, ends = (self._sorted_keys.searchsorted(keys, side) for side in ("left", "right"))
        return self._by_key[ranges(starts, np.minimum(ends - starts, most))[1]]

    def around(self, nearest: Sequence[int], count: int, held_out: Container[int] = ()) -> list[list[int]]:
        """The wordings of each of the `count` answers that the `nearest` keys lead to first.

        A correction whose key is `held_out` is passed over. One with no answer takes no answer's place.
        """

        def counts(wording: int) -> bool:
            return self.rows[wording] != TAUGHT or self.keys[wording] not in held_out

        chosen: dict[int, list[int]] = {}
        for wording in filter(counts, self.wordings_of(nearest, count).tolist()):
            if (answer := int(self.answers[wording])) in chosen or count > 0:
                count -= answer > TAUGHT and answer not in chosen
                chosen.setdefault(answer, []).append(wording)
        spare = [
            answer for answer in self.answers[self._firsts[: count + len(chosen)]] if answer not in chosen
        ]
        groups = []
        for answer in [*chosen, *spare[:count]]:
            first, end = self.answers.searchsorted([answer, answer + 1]).tolist()
            others = filter(counts, range(first, min(end, first + _MOST_WORDINGS + 1)))
            groups.append([*dict.fromkeys([first, *chosen.get(answer, []), *others])][:_MOST_WORDINGS])
        return groups
