"""The evidence about two files: how alike they are, and how much of that they alone share."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, issparse

from paraphrase.encoders.transformer import Array
from paraphrase.pairs import Floats
from paraphrase.search.reuse.judging.echoes import NEARLY_THE_SAME
from paraphrase.search.reuse.judging.judges import Columns
from paraphrase.search.reuse.matching.sentence_table import (
    EMPTY,
    Links,
    SentenceTable,
    codes,
    highest_within,
    parted,
    ranks_within,
)
from paraphrase.search.reuse.matching.shared_words import Wording
from paraphrase.text.ragged import Ids

_LOOSE, _CLOSE = 0.15, 0.5  # Likenesses.
_LEAD_OF_A_COPY = 0.4  # In likeness, over the second rival.
_ELSEWHERE = 0.25  # This share of the text away.
_TYPICAL_LENGTH, _MOST_WEIGHT = 120, 1.5
# A chain looks this many matches back. A step may jump three source sentences for each of its own, and three
# more. A run is a chain that loses this much of itself for each sentence that it passes over on either side.
_CHAIN_REACH, _PACE, _LOST_IN_A_GAP = 8, 3, 0.35
# Added to what a share is of, so that a few words never make a large one.
_FEW = {"lemmas": 1.0, "collocations": 4.0, "phrases": 6.0, "misspellings": 2.0}
_FULL_CLASS = 40  # More voices show in closer rivals, and must not raise the odds by their number.
_FILES_AT_ONCE = 256


class FilePairs:
    """The pairs of files, `ours` and `theirs`, that have a link. Shares are of our file.

    `matches` has each sentence's closest partner in each file, by pair and then in the sentences' order.
    Sentences that are not counted take no part. `vectors` has a row a text.
    """

    def __init__(
        self,
        table: SentenceTable,
        wording: Wording,
        vectors: Array,
        neighbours: Links,
        is_counted: NDArray[np.bool_],
    ) -> None:
        links = neighbours.where(is_counted[neighbours.ours] & is_counted[neighbours.theirs])
        links = links.best(table.by_source(links))
        self.matches = links.where(np.argsort(table.file_pairs(links), kind="stable"))
        self.codes, self._starts, self._pair = np.unique(
            table.file_pairs(self.matches), return_index=True, return_inverse=True
        )
        self._table, self.is_counted, (self.ours, self.theirs) = table, is_counted, parted(self.codes)
        weight = wording.weight * np.sqrt(table.length / _TYPICAL_LENGTH).clip(max=_MOST_WEIGHT)
        members = table.membership(is_counted)
        self._weight, self._sizes = weight[self.matches.ours], members @ weight + 0.5
        self._characters = (wording.weight * table.length)[self.matches.ours]
        self._is_translated = 1.0 * (
            wording.is_russian[self.matches.ours] != wording.is_russian[self.matches.theirs]
        )
        self._lengths = members @ (wording.weight * table.length)
        self._russian = members @ (weight * wording.is_russian) / (self._sizes - 0.5 + 1e-9)
        self._terms = {name: (members @ getattr(wording, name)).sign() for name in _FEW}
        weighted = members.multiply(weight).tocoo()
        by_text = csr_array(
            (weighted.data, (weighted.row, table.text[weighted.col])),
            (len(table.files), len(vectors)),
            np.float32,
        )
        self._gists = by_text @ vectors
        self._gists /= np.linalg.norm(self._gists, axis=1, keepdims=True) + 1e-9
        self._rarity = wording.lemmas.max(axis=0).toarray().ravel()

    def __len__(self) -> int:
        return len(self.codes)

    def anchors(self, pairs: Ids) -> Links:
        """The weightiest match of each of these pairs, given by their codes."""
        is_best = ranks_within(self._pair, self._weight * self.matches.score) == 0
        return self.matches.where(np.flatnonzero(is_best)[np.searchsorted(self.codes, pairs)])

    def likeness(self) -> Columns:
        """What can be said of two files with no others beside them."""
        size, score = self._sizes[self.ours], self.matches.score
        loose, close = (self._weight * (score - least).clip(0) for least in (_LOOSE, _CLOSE))
        (chain, _), (run, close_run) = self._in_order(np.array([loose, close]))
        # Several of our sentences that meet one of theirs draw on no more of their file than one does.
        is_first = ranks_within(codes(self._pair, self.matches.theirs), loose) == 0
        columns = {
            "our_size": np.log(size),
            "their_size": np.log(self._sizes[self.theirs]),
            "gist": -np.log(1.01 - self._products(self._gists, self._gists)),
            "alike": self._sum(loose) / size,
            "alike_of_theirs": self._sum(loose * is_first) / self._sizes[self.theirs],
            "close": self._sum(close) / size,
            "chain": chain / size,
            "orderliness": chain / (self._sum(loose) + 0.5),
            "run": np.log1p(run),
            "close_run": np.log1p(close_run),
            # One passage in two texts that have little else in common is no accident of their topic.
            "focus": run / (self._sum(loose) + 0.2),
            "translated": self._sum(self._is_translated) / np.diff([*self._starts, len(score)]),
            # The same rewording leaves Russian sentences less alike than English ones.
            "russian": np.minimum(self._russian[self.ours], self._russian[self.theirs]),
        }
        columns |= self._likeness_of_plan(loose, is_first)
        for name in ("lemmas", "collocations", "phrases"):
            _, columns[name], columns[f"{name}_of_theirs"] = self._shared_terms(name, 1.0)
        return columns

    def _likeness_of_plan(self, loose: Floats, is_first: NDArray[np.bool_]) -> Columns:
        """A rewrite keeps step with its source sentence by sentence, in place and in length."""
        table, size = self._table, self._sizes[self.ours]
        sides = np.array([self.matches.ours, self.matches.theirs])
        steps, source_steps = np.diff(sides, prepend=0)
        follows = (steps == 1) & (source_steps >= 1) & (source_steps <= 2)
        in_step = self._weight * follows * np.where(source_steps == 1, 1, 0.5)
        before = np.cumsum(table.length)
        places = (before[sides] - before[table.starts[table.file[sides]] - 1]) / table.file_lengths[
            table.file[sides]
        ]
        same_place = (1 - abs(places[0] - places[1]) / _ELSEWHERE).clip(0)
        same_length = (table.length[sides].min(axis=0) / table.length[sides].max(axis=0)) ** 2
        return {
            "in_step": self._sum(in_step) / size,
            "alike_in_step": self._sum(follows * np.minimum(loose, np.roll(loose, 1))) / size,
            "in_place": self._sum(self._weight * is_first * same_place) / size,
            "alike_in_place": self._sum(loose * same_place * same_length) / size,
            "lengths_in_step": self._sum(in_step * np.minimum(same_length, np.roll(same_length, 1))) / size,
        }

    def exclusiveness(
        self, likeness: Columns, rivals: Floats, voices: csr_array, elsewhere: NDArray[np.bool_]
    ) -> Columns:
        """Adds to their `likeness` what the two share beyond their `rivals`, as `Echoes` gives them.

        `voices` has a row for each voice, with ones at its files. What files `elsewhere` say is not rare.
        """
        size, score = self._sizes[self.ours], self.matches.score
        sole, rare = self._weight * (score - np.maximum(rivals, _LOOSE / 2)).clip(0)
        copied = self._characters * (score >= NEARLY_THE_SAME) * (score - rivals[1] >= _LEAD_OF_A_COPY)
        chains, runs = self._in_order(np.array([sole, rare, copied, rare > 0]))
        columns = likeness | {
            "voices": np.full(len(self), np.log(np.clip(voices.shape[0], 2, _FULL_CLASS))),
            "closest": self._sum(self._weight * (sole > 0)) / size,
            "sole": self._sum(sole) / size,
            "sole_chain": chains[0] / size,
            "sole_run": np.log1p(runs[0]),
            "rare": self._sum(rare) / size,
            "rare_chain": chains[1] / size,
            "rare_run": np.log1p(runs[1]),
            "copied_run": runs[2],
            "copied": self._sum(copied) / np.maximum(self._lengths[self.ours], 1),
            "sentences_in_order": chains[3],
        }
        for name, terms in self._terms.items():
            others = ((voices @ terms).sign().sum(axis=0) - 2).clip(0) + 2 * (elsewhere @ terms > 0)
            total, share, _ = self._shared_terms(name, 1 / (1 + others) ** 2)
            columns |= {f"rare_{name}": share, f"rare_{name}_total": np.log1p(total)}
            if name in ("lemmas", "misspellings"):
                columns[f"sole_{name}_count"] = self._products(terms, terms.multiply(others == 0))
        # How far this pair is ahead of our file's pairs with other voices.
        their_voice = (np.arange(voices.shape[0]) @ voices).astype(np.int64)
        for name in (
            "gist",
            "lemmas",
            "chain",
            "alike_in_step",
            "in_place",
            "rare_chain",
            "rare_lemmas",
            "rare_collocations",
        ):
            columns[f"{name}_lead"] = columns[name] - self._best_of_others(columns[name], their_voice)
        # A copy stands out from its source's side too. An essay that is like everyone's does not.
        back = Links(self.ours, self.theirs, size).find(self.theirs, self.ours)
        for name in ("closest", "rare_chain", "gist_lead", "chain_lead", "rare_lemmas_lead"):
            columns[f"{name}_both_ways"] = (
                columns[name] + np.where(back == EMPTY, columns[name], columns[name][back])
            ) / 2
        return columns

    def _sum(self, values: Floats) -> Floats:
        return np.bincount(self._pair, values, len(self)).astype(float)

    def _in_order(self, gains: Floats) -> Floats:
        """For each row of gains and each pair: the most that one chain of matches gathers, and one run."""
        ours, theirs = self.matches.ours, self.matches.theirs
        place = np.arange(len(ours)) - self._starts[self._pair]
        totals = np.array([gains, gains], float)
        order, back = np.argsort(place, kind="stable"), np.arange(1, _CHAIN_REACH + 1)[:, None]
        for step, rows in enumerate(np.split(order, np.cumsum(np.bincount(place))[:-1])[1:], 1):
            before = rows - back[:step]
            steps, source_steps = ours[rows] - ours[before], theirs[rows] - theirs[before]
            follows = (source_steps >= 0) & (source_steps <= _PACE * (steps + 1))
            gaps = steps - 1 + (source_steps - 2).clip(0)
            kept = follows * np.array([np.ones(gaps.shape), (1 - _LOST_IN_A_GAP) ** gaps])
            gained = gains[:, None, rows] * np.where(source_steps == 0, 0.5, 1)
            onward = (kept[:, None] * totals[:, :, before] + gained).max(axis=2)
            totals[:, :, rows] = np.maximum(onward, gains[:, rows])
        return np.maximum.reduceat(totals, self._starts, axis=2) if len(self) else totals

    def _shared_terms(self, name: str, weights: Floats | float) -> tuple[Floats, Floats, Floats]:
        """The weight of the terms that both files have, and its share of ours and of theirs."""
        terms = self._terms[name]
        weighted = terms.multiply(weights * (self._rarity if name == "lemmas" else np.ones(terms.shape[1])))
        total, each = self._products(terms, weighted), weighted.sum(axis=1) + _FEW[name]
        return total, total / each[self.ours], total / each[self.theirs]

    def _products(self, first: csr_array | Array, second: csr_array | Array) -> Floats:
        found, columns = np.zeros(len(self)), csr_array(second.T) if issparse(second) else second.T
        for start in np.unique(self.ours // _FILES_AT_ONCE * _FILES_AT_ONCE).tolist():
            part = slice(*np.searchsorted(self.ours, [start, start + _FILES_AT_ONCE]))
            block = first[start : start + _FILES_AT_ONCE] @ columns
            block = block if isinstance(block, np.ndarray) else block.toarray()
            found[part] = block[self.ours[part] - start, self.theirs[part]]
        return found

    def _best_of_others(self, values: Floats, voice: Ids) -> Floats:
        values = values * (voice[self.ours] != voice[self.theirs])
        best = highest_within(self.ours, values)
        is_best = highest_within(codes(self.ours, voice[self.theirs]), values) == best
        return np.where(is_best, highest_within(self.ours, values * ~is_best), best)
