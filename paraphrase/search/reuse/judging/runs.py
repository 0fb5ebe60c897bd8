"""Adjacent plausible matches form a run, which stands or falls as a whole."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from paraphrase.pairs import Floats
from paraphrase.search.reuse.judging.evidence import MatchEvidence
from paraphrase.search.reuse.judging.judges import ColumnJudge, Columns
from paraphrase.search.reuse.judging.rings import SURELY_COPIED
from paraphrase.search.reuse.matching.sentence_table import EMPTY, Links, SentenceTable, codes, highest_within
from paraphrase.search.reuse.matching.shared_words import WORDS_OF_A_SENTENCE, Wording
from paraphrase.text.ragged import Ids

_CLOSE_PAIR, _SURE_IF_VERBATIM = 0.85, 0.8
_LONGEST_HEADING, _LEAST_SHARE_IN_THE_SOURCE = 100, 0.45  # In characters.
_REACH = 10  # Sentences. Over a whole long document, chance matches would add up.


class Runs:
    """`members` are the matches that are in a run, and `run` says which. `columns` have a row a run."""

    def __init__(
        self,
        table: SentenceTable,
        wording: Wording,
        evidence: MatchEvidence,
        log_odds: Floats,
        to_join: float,
    ) -> None:
        matches, tie = evidence.matches, evidence.columns["tie"]
        lengths = table.file_lengths[table.file[matches.ours]]
        is_copy = evidence.verbatim_run >= np.minimum(SURELY_COPIED, lengths / 2)
        is_member = (expit(log_odds) >= to_join) | evidence.is_verbatim
        is_member &= ~_only_echoes_a_title(table, wording, matches) & ~_is_left_over(table, evidence)
        self._table, self.members = table, matches.where(is_member)
        self.run = run_numbers(table, self.members)
        _, self._first, length = np.unique(self.run, return_index=True, return_counts=True)

        def highest(values: Floats | NDArray[np.bool_]) -> Floats:
            return highest_within(self.run, values[is_member])[self._first]

        def total(values: Floats | Ids) -> Floats:
            return np.bincount(self.run, values[is_member], len(length)).astype(float)

        weight = expit(log_odds) * wording.weight[matches.ours]
        from_the_source, from_any = (
            _sum_nearby(groups[is_member], self.members.ours, weight[is_member])[self._first]
            for groups in (
                np.unique(table.file_pairs(matches), return_inverse=True)[1],
                table.file[matches.ours],
            )
        )
        self._is_copy, self._has_verbatim = highest(is_copy) > 0, highest(evidence.is_verbatim) > 0
        self._has_substance = total(wording.words[matches.ours]) >= WORDS_OF_A_SENTENCE
        self.columns: Columns = {
            "tie": highest(tie),
            "outside": highest(evidence.columns["outside"]),
            "best": highest(log_odds),
            "mean": total(log_odds) / length,
            "weight": np.log1p(total(weight)),
            "stock": total(evidence.columns["stock"]) / length,
            "closest_pair": highest(evidence.columns["pair_log_odds"]),
            # Short runs that are scattered over a document bear each other out: that is a patchwork.
            "near_from_the_source": np.log1p((from_the_source - total(weight)).clip(0)),
            "near_from_others": np.log1p((from_any - from_the_source).clip(0, 2)),
        }

    def standing(self, judge: ColumnJudge, threshold: float) -> Links:
        """The members whose run stands, with its probability.

        Two pupils who are tied have their best run marked, and all that is word for word.
        """
        probability, tie = expit(judge.log_odds(self.columns)), expit(self.columns["tie"])
        is_sure = self._is_copy | (self._has_verbatim & (probability >= _SURE_IF_VERBATIM))
        probability[is_sure] = 1.0
        is_sound = self._has_substance & (is_sure | ~self._rests_on_a_heading())
        pair = self._table.file_pairs(self.members)[self._first]
        is_best = probability == highest_within(pair, probability * is_sound)
        is_carried = (is_best | self._has_verbatim) & (self.columns["outside"] == 0)
        probability = np.where(is_carried & (probability < threshold), tie, probability)
        stands = is_sound & (probability >= threshold)
        return Links(self.members.ours, self.members.theirs, probability[self.run]).where(stands[self.run])

    def _rests_on_a_heading(self) -> NDArray[np.bool_]:
        """Whether a run has far more text than the little that it matches in the source."""
        length, members = self._table.length, self.members
        _, distinct = np.unique(codes(self.run, members.theirs), return_index=True)
        ours = np.bincount(self.run, length[members.ours])
        theirs = np.bincount(self.run[distinct], length[members.theirs[distinct]])
        return np.asarray(theirs < np.minimum(_LONGEST_HEADING, _LEAST_SHARE_IN_THE_SOURCE * ours))


def run_numbers(table: SentenceTable, matches: Links) -> Ids:
    """A number for each match, the same for consecutive sentences that have the same source."""
    order = np.argsort(codes(table.file[matches.theirs], matches.ours))
    places = codes(table.file[matches.theirs], matches.ours)[order]
    runs = np.empty(len(order), np.int64)
    runs[order] = np.cumsum(np.diff(places, prepend=-1) != 1) - 1
    return runs


def _only_echoes_a_title(table: SentenceTable, wording: Wording, matches: Links) -> NDArray[np.bool_]:
    """Any opening sentence on the topic is somewhat like the source's title."""
    is_first = table.text[matches.theirs - 1] == EMPTY
    is_short = wording.words[matches.theirs] < WORDS_OF_A_SENTENCE
    return np.asarray(is_first & is_short & (matches.score < _CLOSE_PAIR))


def _is_left_over(table: SentenceTable, evidence: MatchEvidence) -> NDArray[np.bool_]:
    """Whether another sentence has the partner word for word, so that a loose match with it is chance."""
    partners = codes(table.file[evidence.matches.ours], evidence.matches.theirs)
    return np.isin(partners, partners[evidence.is_verbatim]) & (evidence.matches.score < _CLOSE_PAIR)


def _sum_nearby(groups: Ids, positions: Ids, values: Floats) -> Floats:
    places = codes(groups, positions)
    order = np.argsort(places)
    totals = np.concatenate([[0], np.cumsum(values[order])])
    first, stop = np.searchsorted(places[order], [places - _REACH, places + _REACH + 1])
    return np.asarray(totals[stop] - totals[first])
