"""The discount for what many documents of a class say alike without having copied it."""

from collections.abc import Sequence

import numpy as np

from paraphrase.pairs import Floats
from paraphrase.search.reuse.judging.evidence import Evidence
from paraphrase.search.reuse.matching.sentence_table import SentenceTable, codes

_ALIKE = 0.3  # The pair model's probability.
_FREE_ECHOES = 2  # So that three pupils who copy one sentence lose nothing.
_PER_LOG_ECHO, _FOR_WHOLE_CLASS = 1.2, 4.0
# A match is no coincidence inside a sure passage, or in a document that is mostly matched by that source.
_SURE_LOG_ODDS, _SURE_SUPPORT, _MOSTLY = 2.0, 1.5, 0.5


def commonplace_discount(
    table: SentenceTable, documents: Sequence[int], evidence: Evidence, log_odds: Floats
) -> Floats:
    """What to take from each match's log-odds, by how many other documents echo either of its sentences."""
    matches = evidence.matches
    ours, theirs = table.file[matches.ours], table.file[matches.theirs]
    is_sure = log_odds >= _SURE_LOG_ODDS
    _, pairs = np.unique(codes(ours, theirs), return_inverse=True)
    share = np.bincount(pairs, is_sure * table.length[matches.ours])[pairs] / table.file_lengths[ours]
    is_copied = is_sure & ((evidence.columns["chain_support"] >= _SURE_SUPPORT) | (share >= _MOSTLY))
    is_echo = (matches.probability >= _ALIKE) & ~is_copied

    from_class = is_echo & np.isin(theirs, documents)
    our_echoes = np.bincount(matches.ours[from_class], minlength=len(table.file))[matches.ours] - from_class
    echoing = np.unique(codes(matches.theirs[is_echo], ours[is_echo])) >> 32
    their_echoes = np.bincount(echoing, minlength=len(table.file))[matches.theirs] - is_echo
    echoes = (np.maximum(our_echoes, their_echoes) - _FREE_ECHOES).clip(0)
    discount = _PER_LOG_ECHO * np.log1p(echoes) + _FOR_WHOLE_CLASS * echoes / len(documents)
    return np.where(is_copied, 0, discount)
