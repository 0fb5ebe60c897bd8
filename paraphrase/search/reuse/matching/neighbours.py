"""The retrieval step: for each sentence, the sentences of other files that are most like it."""

import numpy as np

from paraphrase.search.retrieval.candidates import CandidateIndex, Candidates
from paraphrase.search.reuse.matching.sentence_table import Links, SentenceTable, codes, parted, ranks_within
from paraphrase.text.ragged import Ids, ranges

MOST_SOURCES = 100
_CANDIDATES = 12
_LEAST_LIKENESS = 0.08
# Once a sentence's closer partners stand in this many files, the others are passed over.
_ENOUGH_FILES = 32
_COPIES_TRIED = 3


def neighbours(index: CandidateIndex, table: SentenceTable, asked: Ids, offered: Ids) -> Links:
    """Links from the positions `asked` to those `offered`, with their likeness. An exact copy has 1."""
    if not len(asked) or not len(offered):
        return Links(asked[:0], asked[:0], np.zeros(0))
    # A holding is one text in one file, and has a position for each time that the file says it.
    offered = offered[np.argsort(table.text[offered], kind="stable")]
    holdings, starts, copies = np.unique(_holdings(table, offered), return_index=True, return_counts=True)
    held, _ = parted(holdings)
    found = _partners(index, np.unique(table.text[asked]), np.unique(held))
    first, stop = np.searchsorted(held, [found.partners, found.partners + 1])
    files = np.minimum(stop - first, MOST_SOURCES + 1)
    before = np.cumsum(files) - files
    files[before - before[np.searchsorted(found.queries, found.queries)] >= _ENOUGH_FILES] = 0

    start, end = np.searchsorted(found.queries, [table.text[asked], table.text[asked] + 1])
    askers, partners = ranges(start, end - start)
    rows, holding = ranges(first[partners], files[partners])
    askers, likeness = askers[rows], found.likeness[partners[rows]]
    # The n-th copy of a repeated sentence meets only the source's n-th, and the copies beside that.
    nth = ranks_within(_holdings(table, asked), -asked.astype(float))[askers]
    skipped = np.minimum(nth - 1, copies[holding] - _COPIES_TRIED).clip(0)
    rows, places = ranges(starts[holding] + skipped, np.minimum(copies[holding], _COPIES_TRIED))
    links = Links.sorted(asked[askers[rows]], offered[places], likeness[rows])
    return links.where(table.file[links.ours] != table.file[links.theirs])


def _holdings(table: SentenceTable, positions: Ids) -> Ids:
    return codes(table.text[positions], table.file[positions])


def _partners(index: CandidateIndex, asked: Ids, offered: Ids) -> Candidates:
    """Pairs of texts. A text that is on both sides is its own first partner."""
    found, both = index.candidates(asked, offered, _CANDIDATES), np.intersect1d(asked, offered)
    found = found.where(found.likeness >= _LEAST_LIKENESS)
    joined = Candidates(
        np.append(both, found.queries),
        np.append(both, found.partners),
        np.append(np.ones(len(both)), found.likeness),
    )
    return joined.sorted_by(joined.likeness)
