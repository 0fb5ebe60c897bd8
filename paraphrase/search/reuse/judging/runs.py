"""Adjacent plausible matches form a run, which stands or falls as a whole."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from paraphrase.pairs import Floats
from paraphrase.search.reuse.judging.evidence import WORDS_OF_A_SENTENCE, Evidence
from paraphrase.search.reuse.judging.mosaics import Runs, mosaic_support
from paraphrase.search.reuse.matching.sentence_table import EMPTY, Links, SentenceTable, codes
from paraphrase.search.reuse.matching.shared_words import Wording
from paraphrase.text.ragged import Ids

_TO_JOIN = 1 / 3  # The share of the threshold that a sentence needs to be in a run.
# A run's log-odds are its best sentence's, corrected by these. Independent essays that follow one outline
# give short runs of loose pairs.
_RUN_BIAS, _PER_SENTENCE, _FOR_A_CLOSE_PAIR = -2.6, 0.3, 2.0
_LONG_RUN, _CLOSE_PAIR, _SURE_IF_VERBATIM = 8, 0.85, 0.8
_LONGEST_HEADING, _LEAST_SHARE_IN_THE_SOURCE = 100, 0.45  # In characters.
# Characters in a row that are the same, stock sentences aside; or half a document.
SURELY_COPIED = 250


def standing_matches(
    table: SentenceTable,
    wording: Wording,
    evidence: Evidence,
    log_odds: Floats,
    threshold: float,
    documents: Sequence[int],
) -> Links:
    """The matches whose run reaches the threshold, with its probability. `documents` are the class."""
    lengths = table.file_lengths[table.file[evidence.matches.ours]]
    is_copy = evidence.verbatim_run >= np.minimum(SURELY_COPIED, lengths / 2)
    is_member = (expit(log_odds) >= _TO_JOIN * threshold) | evidence.is_verbatim | is_copy
    is_member &= ~_only_echoes_a_title(table, wording, evidence.matches)
    members = evidence.matches.where(is_member)
    runs = run_numbers(table, members)

    def highest(values: NDArray[Any]) -> Floats:
        found = np.full(len(runs), -np.inf)
        np.maximum.at(found, runs, values[is_member])
        return found[runs]

    length = np.bincount(runs)[runs].clip(max=_LONG_RUN)
    has_close_pair = highest(evidence.matches.probability) >= _CLOSE_PAIR
    odds = highest(log_odds) + _RUN_BIAS + _PER_SENTENCE * length + _FOR_A_CLOSE_PAIR * has_close_pair
    is_sure = (highest(evidence.is_verbatim) > 0) & (expit(odds) >= _SURE_IF_VERBATIM)
    odds[is_sure | (highest(is_copy) > 0)] = np.inf
    has_substance = np.bincount(runs, wording.words[members.ours])[runs] >= WORDS_OF_A_SENTENCE
    has_substance &= np.isinf(odds) | ~_rests_on_a_heading(table, members, runs)
    if len(documents):
        # Scattered sentences that are the same word for word, yet not sure, are mostly stock ones.
        rows = has_substance & (highest(~evidence.is_verbatim) > 0)
        odds[rows] += _support(table, members.where(rows), runs[rows], odds[rows], documents)
    judged = Links(members.ours, members.theirs, expit(odds))
    return judged.where((judged.probability >= threshold) & has_substance)


def _support(
    table: SentenceTable, members: Links, runs: Ids, odds: Floats, documents: Sequence[int]
) -> Floats:
    _, first, run, length = np.unique(runs, return_index=True, return_inverse=True, return_counts=True)
    start = np.full(len(first), len(table.file))
    np.minimum.at(start, run, members.ours)
    document, source = table.file[start], table.file[members.theirs[first]]
    is_from_outside = ~np.isin(source, documents)
    return mosaic_support(Runs(document, source, start, length, expit(odds[first]), is_from_outside))[run]


def _rests_on_a_heading(table: SentenceTable, members: Links, runs: Ids) -> NDArray[np.bool_]:
    """Whether a run has far more text than the little that it matches in the source."""
    _, distinct = np.unique(codes(runs, members.theirs), return_index=True)
    ours = np.bincount(runs, table.length[members.ours])
    theirs = np.bincount(runs[distinct], table.length[members.theirs[distinct]])
    return np.asarray(theirs < np.minimum(_LONGEST_HEADING, _LEAST_SHARE_IN_THE_SOURCE * ours))[runs]


def _only_echoes_a_title(table: SentenceTable, wording: Wording, matches: Links) -> NDArray[np.bool_]:
    """Any opening sentence on the topic is somewhat like the source's title."""
    is_first = table.text[matches.theirs - 1] == EMPTY
    is_short = wording.words[matches.theirs] < WORDS_OF_A_SENTENCE
    return np.asarray(is_first & is_short & (matches.probability < _CLOSE_PAIR))


def run_numbers(table: SentenceTable, matches: Links) -> Ids:
    """A number for each match, the same for consecutive sentences that have the same source."""
    order = np.argsort(codes(table.file[matches.theirs], matches.ours))
    places = codes(table.file[matches.theirs], matches.ours)[order]
    runs = np.empty(len(order), np.int64)
    runs[order] = np.cumsum(np.diff(places, prepend=-1) != 1) - 1
    return runs
