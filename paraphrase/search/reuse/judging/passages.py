"""From matched sentences to passages."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from paraphrase.search.reuse.judging.cast import KINDS, REUSE, Kind
from paraphrase.search.reuse.judging.verdicts import Verdicts
from paraphrase.search.reuse.matching.sentence_table import SentenceTable
from paraphrase.text.ragged import Ids

Manner = Literal["verbatim", "reworded", "translated"]

# A passage may span unmatched characters, which are not counted: a fragment such as a page number, or a
# sentence that stands where the source has one too.
_LONGEST_FRAGMENT, _LONGEST_GAP, _GAP_PER_SKIPPED = 30, 300, 3
# Characters of the source that two sentences in a row may jump over. A summary jumps far.
_SOURCE_GAP = 2_500
_SHARE_OF_VERBATIM = 0.9


class AlignedSentence(NamedTuple):
    """A matched sentence, and the one to three of the source that it says. The probability is its run's."""

    start: int
    end: int
    source_start: int
    source_end: int
    probability: float
    manner: Manner


@dataclass(frozen=True, slots=True)
class Passage:
    """Offsets count characters of the two texts. Only the kind "reuse" adds to a document's share."""

    document: str
    start: int
    end: int
    source: str
    source_start: int
    source_end: int
    probability: float
    kind: Kind
    sentences: tuple[AlignedSentence, ...] = field(default=(), repr=False)

    @classmethod
    def of(cls, document: str, source: str, kind: Kind, sentences: list[AlignedSentence]) -> "Passage":
        return cls(
            document,
            sentences[0].start,
            sentences[-1].end,
            source,
            min(sentence.source_start for sentence in sentences),
            max(sentence.source_end for sentence in sentences),
            max(sentence.probability for sentence in sentences),
            kind,
            tuple(sentences),
        )

    @property
    def manner(self) -> Manner:
        def share(manner: Manner) -> float:
            lengths = [(one.end - one.start) * (one.manner == manner) for one in self.sentences]
            return sum(lengths) / max(sum(one.end - one.start for one in self.sentences), 1)

        if share("translated") > 0.5:
            return "translated"
        return "verbatim" if share("verbatim") >= _SHARE_OF_VERBATIM else "reworded"


def passages_of(table: SentenceTable, verdicts: Verdicts, ignored: Ids) -> Iterator[Passage]:
    """A passage is a run of sentences of one kind from one source. It never spans a quotation."""
    matches = verdicts.matches
    order = np.lexsort((matches.ours, table.file[matches.theirs]))
    ours, sources, kinds = matches.ours[order], table.file[matches.theirs[order]], verdicts.kind[order]
    starts, ends = table.bounds
    source_starts, source_ends = starts[verdicts.first[order]], ends[verdicts.last[order]]
    manners = np.select(
        [verdicts.is_verbatim, verdicts.is_translated], ["verbatim", "translated"], "reworded"
    )
    columns = starts[ours], ends[ours], source_starts, source_ends, matches.score[order], manners[order]
    sentences = list(map(AlignedSentence, *(column.tolist() for column in columns)))

    unmatched = table.length.copy()
    unmatched[np.concatenate([ignored, ours[kinds != REUSE]])] = _LONGEST_GAP + 1
    totals = np.cumsum(unmatched)
    gaps = totals[ours[1:] - 1] - totals[ours[:-1]]
    skipped = source_starts[1:] - source_ends[:-1]
    is_bridged = (gaps <= _LONGEST_FRAGMENT) | (gaps <= np.minimum(_LONGEST_GAP, _GAP_PER_SKIPPED * skipped))
    is_near = np.maximum(skipped, source_starts[:-1] - source_ends[1:]) <= _SOURCE_GAP
    is_alike = (np.diff(table.file[ours]) == 0) & (np.diff(sources) == 0) & (np.diff(kinds) == 0)
    cuts = 1 + np.flatnonzero(~(is_bridged & is_near & is_alike))
    for first, stop in pairwise([0, *cuts.tolist(), len(ours)] if len(ours) else []):
        document, source = (table.files[file].document for file in (table.file[ours[first]], sources[first]))
        yield Passage.of(document.name, source.name, KINDS[kinds[first]], sentences[first:stop])
