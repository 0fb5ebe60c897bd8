"""The sentences that come from text which the user says to ignore, such as the assignment."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from paraphrase.search.reuse.judging.cast import Cast
from paraphrase.search.reuse.matching.linking import PairScorer, scored
from paraphrase.search.reuse.matching.neighbours import neighbours
from paraphrase.search.reuse.matching.sentence_table import SentenceTable
from paraphrase.text.ragged import Ids
from paraphrase.text.tokens import words

_SHARE_OF_TRIGRAMS = 0.6
_PARTNERS, _LEAST_LIKENESS = 2, 0.2
_SAME_SENTENCE = 0.8  # A probability.
# A sentence much longer than its match says something more, which may be copied.
_MOST_GROWTH = 1.7


def ignored_positions(scorer: PairScorer, cast: Cast) -> Ids:
    """The checked positions whose sentence repeats or rewords the ignored files."""
    table, asked, offered = cast.table, cast.positions("checked"), cast.positions("ignored")
    if not len(offered):
        return offered
    links = neighbours(scorer.index, table, asked, offered)
    links = links.where(links.score >= _LEAST_LIKENESS)
    links = scored(scorer, table, links.best(links.ours, _PARTNERS))
    matches = links.where(links.score >= _SAME_SENTENCE)
    reworded = matches.ours[table.length[matches.ours] <= _MOST_GROWTH * table.length[matches.theirs]]
    return np.union1d(reworded, _repeated(table, asked, np.unique(table.file[offered]).tolist()))


def _repeated(table: SentenceTable, asked: Ids, ignored_files: Sequence[int]) -> Ids:
    """Goes by word trigrams, so that the text may be split into sentences differently."""
    known: set[tuple[str, ...]] = set()
    for file in ignored_files:
        lowered = words(" ".join(sentence.text for sentence in table.files[file].sentences).lower())
        known.update(_trigrams(lowered), pairwise(lowered), zip(lowered))

    def is_known(text: str) -> bool:
        lowered = words(text.lower())
        runs = _trigrams(lowered) or [tuple(lowered)]
        return sum(run in known for run in runs) >= _SHARE_OF_TRIGRAMS * len(runs)

    return asked[[is_known(table.texts[text]) for text in table.text[asked].tolist()]]


def _trigrams(lowered: list[str]) -> list[tuple[str, ...]]:
    return list(zip(lowered, lowered[1:], lowered[2:], strict=False))
