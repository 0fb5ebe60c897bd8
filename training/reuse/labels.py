"""What is true of an example's files and sentences. A label is 1, 0, or NaN where it would teach nothing."""

from dataclasses import replace
from functools import cache

import numpy as np

from paraphrase.io.documents.document import Document
from paraphrase.pairs import Floats
from paraphrase.search.reuse.judging.cast import Cast, ComparedFile
from paraphrase.search.reuse.judging.judges import Columns
from paraphrase.search.reuse.judging.survey import Survey
from paraphrase.search.reuse.matching.sentence_table import Links, codes, parted, ranks_within
from paraphrase.search.reuse.parties import compared_file
from paraphrase.search.reuse.reading.prepared_file import PreparedFile
from paraphrase.text.ragged import Ids
from training.reuse.planting import READING, STOCK, Example

# Honest writers quote one reading, and a web page says a thing twice: so close a pair is not a negative.
_MOST_LIKENESS_OF_A_NEGATIVE = 0.75
_FEWEST_SENTENCES_OF_A_TIE = 3
_CLOSEST_RUN_OF_A_NEGATIVE = 1.0  # About four sentences word for word.
_STOCK = frozenset(STOCK)
_LOWEST_SCORE = -20.0


def cast_of(example: Example) -> Cast:
    return Cast(
        [replace(_read(one.text), writer=one.name, is_source=example.is_class) for one in example.pupils]
        + [replace(_read(one.text), writer=one.name, role=example.role) for one in example.sources]
    )


@cache
def _read(text: str) -> ComparedFile:
    return compared_file(PreparedFile(Document("", text)), "checked")


class Truth:
    def __init__(self, example: Example) -> None:
        self.example, self.cast, self.fold = example, cast_of(example), example.fold
        table, texts = self.cast.table, example.pupils + example.sources
        numbers = {text.name: number for number, text in enumerate(texts)}
        self.is_stock = np.array([text in _STOCK for text in table.texts])[table.text]
        self._middles = np.mean(table.bounds, axis=0)
        # For a borrowed sentence and its source: the offsets between which it came from.
        self._origins: dict[int, tuple[int, int]] = {}
        self._taken = np.zeros((len(texts), len(texts)), int)
        for number, text in enumerate(texts):
            positions = np.arange(len(table.file))[table.span(number)]
            for name, cases in text.cases.items():
                for start, end, first, last in cases:
                    inside = positions[(self._middles[positions] >= start) & (self._middles[positions] < end)]
                    self._origins |= dict.fromkeys(
                        codes(inside, np.int64(numbers[name])).tolist(), (first, last)
                    )
                    self._taken[number, numbers[name]] += len(inside)
        essays = np.array([text.copy_of or text.name for text in texts])
        self._is_one_essay = essays[:, None] == essays
        self.is_whole_copy = np.array([text.copy_of is not None for text in texts])
        related = self._taken + self._taken.T + self._is_one_essay
        self._is_related = self._is_one_essay @ (related > 0) @ self._is_one_essay
        # Many pupils copy the reading, and one chatbot's answers to one question are not independent.
        self._is_related |= (essays == READING) | example.kind.startswith("quillbot")

    def rings(self, pairs: Ids, columns: Columns) -> Floats:
        is_unclear = self._is_unclear(pairs, columns) & (self._taken + self._taken.T == 0)[parted(pairs)]
        return np.select([self._is_one_essay[parted(pairs)], is_unclear], [1, np.nan], 0)

    def ties(self, pairs: Ids, columns: Columns) -> Floats:
        """Only the borrower's side of a pair is a positive."""
        ours, theirs = parted(pairs)
        is_tie = self._taken[ours, theirs] >= np.where(
            self.is_whole_copy[ours], 1, _FEWEST_SENTENCES_OF_A_TIE
        )
        return np.select([is_tie, self._is_unclear(pairs, columns)], [1, np.nan], 0)

    def _is_unclear(self, pairs: Ids, columns: Columns) -> np.ndarray:
        """Nobody certified the essays, and a few do share whole paragraphs."""
        return np.asarray(
            self._is_related[parted(pairs)] | (columns["close_run"] > _CLOSEST_RUN_OF_A_NEGATIVE)
        )

    def highest_with_a_stranger(self, scores: Links) -> dict[int, float]:
        """For each pupil who took nothing, the highest score with another such pupil."""
        is_honest = ~self._taken.any(axis=1) & (self.cast.role == "checked")
        scores = scores.where(is_honest[scores.ours] & is_honest[scores.theirs])
        highest = np.full(len(is_honest), _LOWEST_SCORE)
        np.maximum.at(highest, scores.ours, scores.score)
        return {pupil: float(highest[pupil]) for pupil in np.flatnonzero(is_honest).tolist()}

    def is_learned_from(self, ours: Ids, theirs: Ids) -> np.ndarray:
        """For pairs of files: a borrower and the source, or two that have nothing to do with each other."""
        return np.asarray((self._taken[ours, theirs] > 0) | ~self._is_related[ours, theirs])

    def matches(self, links: Links, likeness: Floats) -> Floats:
        table = self.cast.table
        origins = [self._origins.get(code, (-1, -1)) for code in table.by_source(links).tolist()]
        first, last = np.reshape(origins, (-1, 2)).T
        is_inside = (self._middles[links.theirs] >= first) & (self._middles[links.theirs] < last)
        is_clear = (first < 0) & ((likeness < _MOST_LIKENESS_OF_A_NEGATIVE) | self.is_stock[links.ours])
        is_clear &= self.is_learned_from(table.file[links.ours], table.file[links.theirs])
        return np.select([is_inside, is_clear], [1, 0], np.nan)

    def sentence_pairs(self, survey: Survey) -> Links:
        """A borrowed sentence and its closest in the source are reuse, if each is the other's closest.

        The labels stand for the scores.
        """
        table, links = self.cast.table, survey.among + survey.outward
        labels, rank = self.matches(links, links.score), ranks_within(links.ours, links.score)
        is_closest = ranks_within(table.by_source(links), links.score) == 0
        is_mutual = is_closest & (ranks_within(codes(links.theirs, table.file[links.ours]), links.score) == 0)
        kept = np.where(labels == 1, is_mutual, (labels == 0) & np.isin(rank, (0, 1, 6)))
        return Links(links.ours, links.theirs, labels).where(kept & ~survey.wording.is_verbatim(links))
