"""The matches that stand: reuse by the judges, and quotations and references apart."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraphrase.search.reuse.judging.cast import QUOTATION, REFERENCES, REUSE, Cast
from paraphrase.search.reuse.judging.evidence import diagonal_totals
from paraphrase.search.reuse.judging.rings import SURELY_COPIED
from paraphrase.search.reuse.judging.runs import run_numbers
from paraphrase.search.reuse.matching.sentence_table import EMPTY, Links, SentenceTable, codes, values_at
from paraphrase.search.reuse.matching.shared_words import Wording, shared
from paraphrase.text.ragged import Ids

# Entries of a reference list look alike, so they must be nearly the same to match.
_SAME_QUOTATION, _SAME_REFERENCE = 0.8, 0.95
_TRIGRAMS_OF_A_QUOTATION = 4  # A short quotation in a long sentence leaves the pair's probability low.
_PART_OF_A_JOIN = 0.6


class Verdicts(NamedTuple):
    """One match for each sentence and source. It draws on the source's sentences `first` to `last`."""

    matches: Links
    first: Ids
    last: Ids
    kind: Ids
    is_verbatim: NDArray[np.bool_]
    is_translated: NDArray[np.bool_]


def link_kinds(cast: Cast, wording: Wording, links: Links) -> Ids:
    """What each link would count as, if it stood.

    Quotations that are copied word for word with much unquoted text, as a story's dialogue is, are reuse.
    """
    kinds = np.where(cast.kind[links.theirs] == REFERENCES, REFERENCES, cast.kind[links.ours])
    unquoted = (kinds == REUSE) * (1 - wording.stock[links.ours]) * cast.table.length[links.ours]
    is_in_a_copy = diagonal_totals(links, wording.is_verbatim(links), unquoted) >= SURELY_COPIED
    return np.where((kinds == QUOTATION) & is_in_a_copy & cast.is_cited[links.theirs], REUSE, kinds)


def verdicts_on(cast: Cast, wording: Wording, links: Links, standing: Callable[[Links], Links]) -> Verdicts:
    """`standing` picks the reuse from among the links that are no quotations or references."""
    table, kinds = cast.table, link_kinds(cast, wording, links)
    reused = standing(links.where(kinds == REUSE))
    least = np.where(kinds == QUOTATION, _SAME_QUOTATION, _SAME_REFERENCE)
    phrases = shared(wording.phrases, links.ours, wording.phrases, links.theirs)
    is_cited = (kinds == QUOTATION) & (phrases >= _TRIGRAMS_OF_A_QUOTATION)
    apart = links.where((kinds != REUSE) & ((links.score >= least) | is_cited))
    apart = apart.best(table.by_source(apart))
    apart = apart.where(~np.isin(table.by_source(apart), table.by_source(reused)))
    is_quotation = kinds[links.find(apart.ours, apart.theirs)] == QUOTATION
    # Quotation marks that came from the source, along with text reused from it, credit nobody.
    is_along = _is_amid(table, apart, reused) | _goes_on_with(table, apart, reused)
    reused += apart.where(is_quotation & cast.is_cited[apart.theirs] & is_along)
    # A sentence has one kind, whatever its sources, so that the shares add up to 1 at most.
    matches = reused + apart.where(~np.isin(apart.ours, reused.ours))
    ours, theirs, is_verbatim = matches.ours, matches.theirs, wording.is_verbatim(matches)
    kind = np.where(np.isin(ours, reused.ours), REUSE, kinds[links.find(ours, theirs)])
    kind = np.where(np.isin(ours, ours[kind == REFERENCES]), REFERENCES, kind)
    first, last = (theirs + way * (_is_joined(table, links, matches, way) & ~is_verbatim) for way in (-1, 1))
    is_translated = wording.is_russian[ours] != wording.is_russian[theirs]
    return Verdicts(matches, first, last, kind, is_verbatim, is_translated)


def _is_amid(table: SentenceTable, apart: Links, reused: Links) -> NDArray[np.bool_]:
    """Whether a run of matches has reuse of its source on both sides, or on one and the file's end."""
    runs, taken = run_numbers(table, apart), table.by_source(reused)
    beside = np.array([np.isin(codes(apart.ours + way, table.file[apart.theirs]), taken) for way in (-1, 1)])
    at_edge = np.array([table.text[apart.ours + way] == EMPTY for way in (-1, 1)])
    reused_sides, edges = (np.bincount(runs, sides.sum(axis=0))[runs] for sides in (beside, at_edge))
    return np.asarray((reused_sides > 0) & (reused_sides + edges == 2))


def _goes_on_with(table: SentenceTable, apart: Links, reused: Links) -> NDArray[np.bool_]:
    """Whether a run of matches has reuse beside it that stands beside it in the source too."""
    runs = run_numbers(table, apart)
    beside = sum(reused.find(apart.ours + way, apart.theirs + way) != EMPTY for way in (-1, 1))
    return np.asarray(np.bincount(runs, beside)[runs] > 0)


def _is_joined(table: SentenceTable, links: Links, matches: Links, way: int) -> NDArray[np.bool_]:
    """Whether the sentence also says the source's next one, which no other sentence matches."""
    theirs, files = matches.theirs + way, table.file[matches.ours]
    is_free = ~np.isin(codes(theirs, files), codes(matches.theirs, files))
    return np.asarray(is_free & (values_at(links.score, links.find(matches.ours, theirs)) >= _PART_OF_A_JOIN))
