"""Writers who have one essay between them. They speak with one voice, or six copies would look common."""

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from paraphrase.search.reuse.judging.cast import PUPILS, SMALLEST_CLASS, Cast
from paraphrase.search.reuse.judging.echoes import NEARLY_THE_SAME
from paraphrase.search.reuse.matching.sentence_table import Links, parted
from paraphrase.text.ragged import Ids

SURELY_COPIED = 250  # Characters that are the same, stock sentences aside.
_MOST, _NEARLY_ALL = 0.5, 0.9
# What three quarters of a class of ten or more have is a worksheet, unless it is all that they have.
_WHOLE_CLASS = 0.75
# Past this size, a ring that is not word for word is more likely a chain of chance likenesses.
_LARGEST_REWORDED_RING = 12


def copying_voices(cast: Cast, neighbours: Links) -> Ids:
    """For each file, a number that it shares with the files that have most of it word for word."""
    table = cast.table
    same = neighbours.where(neighbours.score >= NEARLY_THE_SAME)
    same = same.best(table.by_source(same))
    pairs, pair = np.unique(table.file_pairs(same), return_inverse=True)
    ours, theirs = parted(pairs)
    lengths = table.membership(cast.is_open) @ table.length
    copied = np.bincount(pair, table.length[same.ours], len(pairs))
    share = copied / np.maximum(lengths[ours], lengths[theirs])
    is_whole = share >= _NEARLY_ALL
    is_most = is_whole | ((share >= _MOST) & (copied >= SURELY_COPIED))
    voice = _joined(cast.writer, ours[is_most], theirs[is_most])
    writers = len(np.unique(cast.writer[np.isin(cast.role, PUPILS)]))
    if writers >= SMALLEST_CLASS and _sizes(voice, cast.writer).max() > _WHOLE_CLASS * writers:
        return _joined(cast.writer, ours[is_whole], theirs[is_whole])
    return voice


def ring_voices(copying: Ids, alike: Links) -> Ids:
    """Joins the `copying` voices by pairs of files that are one essay in other words, the surest first."""
    rings = DisjointSet(copying.tolist())
    alike = alike.where(np.argsort(-alike.score, kind="stable"))
    for one, other in zip(copying[alike.ours].tolist(), copying[alike.theirs].tolist(), strict=True):
        if rings.subset_size(one) + rings.subset_size(other) <= _LARGEST_REWORDED_RING:
            rings.merge(one, other)
    return np.array([rings[voice] for voice in copying.tolist()], np.int64)


def _joined(groups: Ids, ours: Ids, theirs: Ids) -> Ids:
    graph = coo_array((np.ones(len(ours)), (groups[ours], groups[theirs])), (len(groups), len(groups)))
    return np.asarray(connected_components(graph, directed=False)[1][groups], np.int64)


def _sizes(voice: Ids, members: Ids) -> Ids:
    """For each file, how many distinct members its voice has."""
    return np.bincount(voice[np.unique(members, return_index=True)[1]])[voice]
