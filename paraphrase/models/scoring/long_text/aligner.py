"""Which sentences of two texts say the same thing, though they were split, joined or moved.

Sentences are linked best first, and each link uses up the terms that it matches. So the second half of a
split sentence finds the terms that the first half left over, and a new sentence on the same topic finds none.
"""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from paraphrase.models.scoring.long_text.candidates import Link, heaviest_chain, nearest, unchanged
from paraphrase.models.scoring.long_text.likeness import likeness, matched
from paraphrase.models.scoring.long_text.terms import terms_of
from paraphrase.pairs import Floats

Sentences = tuple[Sequence[str], Sequence[str]]

# The least share of their terms that two sentences match: beside a group, in the chain, and anywhere.
_BESIDE, _IN_CHAIN, _ANYWHERE = 0.2, 0.3, 0.35
_FAVOUR_BESIDE, _FAVOUR_IN_CHAIN = 0.15, 0.1
# The same, for a sentence that joins a group and for two groups that become one.
_TO_JOIN, _TO_MERGE = 0.22, 0.17
# So that one word does not draw a short sentence away from its own partner.
_CHANCE_WEIGHT = 0.7
# The weight of two or three words. Fewer say nothing of a move, or of a clause that crossed a full stop.
TELLING_WEIGHT = 1.1
_FULL_LENGTH, _LONGEST_GROUP = 30, 1500
_MOST_FACING = 3


@dataclass(eq=False)
class Group:
    """A run of sentences in each text. One is empty if the other was dropped or added."""

    first: range
    second: range

    @property
    def sides(self) -> tuple[range, range]:
        return self.first, self.second


def aligned(sentences: Sentences) -> list[Group]:
    """The groups with two sides, in the first text's order."""
    aligner = _Aligner(sentences)
    aligner.link_best_first()
    for group in list(aligner.facing()):
        aligner.place(group)
    return [group for group in dict.fromkeys(aligner.groups[0]) if group]


class _Aligner:
    def __init__(self, sentences: Sentences) -> None:
        self.sentences = sentences
        self.groups: list[list[Group | None]] = [[None] * len(side) for side in sentences]
        self.unchanged = unchanged(*sentences)
        for row, column in self.unchanged:
            self.place(Group(range(row, row + 1), range(column, column + 1)))
        self.terms = [
            {place: terms_of(text) for place, text in enumerate(side) if not groups[place]}
            for side, groups in zip(sentences, self.groups, strict=True)
        ]
        # How well each term is matched so far.
        self.held = [{place: np.zeros(len(terms)) for place, terms in side.items()} for side in self.terms]
        self.likeness = lru_cache(maxsize=1 << 15)(likeness)
        self.chain: set[Link] = set()

    def place(self, group: Group) -> None:
        for groups, side in zip(self.groups, group.sides, strict=True):
            groups[side.start : side.stop] = [group] * len(side)

    def link_best_first(self) -> None:
        shares = {link: self._share(link, self._gain(link)[0]) for link in nearest(*self.terms)}
        # A table's labels hold it in place, and not the shorter values beside them.
        likely = {
            link: share**2 * min(len(self.sentences[0][link[0]]) / _FULL_LENGTH, 1)
            for link, share in shares.items()
            if share >= _IN_CHAIN
        }
        self.chain = heaviest_chain(likely | dict.fromkeys(self.unchanged, 1.0))
        corners = [(-1, -1), (len(self.groups[0]), len(self.groups[1]))]
        beside = (near for link in self.unchanged + corners for near in self._around(link))
        queue = [(-merit, link) for link in {*likely, *beside} if (merit := self._merit(link))]
        heapq.heapify(queue)
        while queue:
            queued, link = heapq.heappop(queue)
            if (merit := self._merit(link)) >= -queued:
                self._link(link)
                waiting = [(-self._merit(near), near) for near in self._around(link)]
            else:
                waiting = [(-merit, link)]
            for entry in waiting:
                if entry[0]:
                    heapq.heappush(queue, entry)

    def facing(self) -> Iterator[Group]:
        """Sentences left over at one place in both texts. They may be free rewordings: a judge will tell."""
        taken: set[int] = set()
        for ours in self._runs_left(0):
            for theirs in self._opposite(ours):
                if theirs and theirs.start not in taken and max(len(ours), len(theirs)) <= _MOST_FACING:
                    taken.add(theirs.start)
                    if len(ours) == len(theirs):
                        yield from (Group(ours[at : at + 1], theirs[at : at + 1]) for at in range(len(ours)))
                    else:
                        yield Group(ours, theirs)
                    break

    def _runs_left(self, side: int) -> Iterator[range]:
        place = 0
        while place < len(self.groups[side]):
            if run := self._run_left(side, place, 1):
                yield run
            place += len(run) + 1

    def _run_left(self, side: int, start: int, step: int) -> range:
        end, groups = start, self.groups[side]
        while 0 <= end < len(groups) and not groups[end]:
            end += step
        return range(start, end) if step > 0 else range(end + 1, start + 1)

    def _opposite(self, ours: range) -> Iterator[range]:
        before, after = self._group(0, ours.start - 1), self._group(0, ours.stop)
        yield self._run_left(1, before.second.stop if before else 0, 1)
        yield self._run_left(1, (after.second.start if after else len(self.groups[1])) - 1, -1)

    def _group(self, side: int, place: int) -> Group | None:
        return self.groups[side][place] if 0 <= place < len(self.groups[side]) else None

    def _around(self, link: Link) -> Iterator[Link]:
        near = product(*((place - 1, place, place + 1) for place in link))
        return ((row, column) for row, column in near if row in self.terms[0] and column in self.terms[1])

    def _gain(self, link: Link) -> tuple[float, Floats, Floats]:
        """The weight that a link would newly match, and how well each side's terms would then be held."""
        ours, theirs = self.terms[0][link[0]], self.terms[1][link[1]]
        here, there = self.held[0][link[0]].copy(), self.held[1][link[1]].copy()
        alike = self.likeness(ours, theirs)
        gains = (alike - np.maximum(here[:, None], there)).clip(0) * (ours.weights[:, None] + theirs.weights)
        rows, columns = matched(gains)
        here[rows] = there[columns] = alike[rows, columns]
        return float(gains[rows, columns].sum()) / 2, here, there

    def _share(self, link: Link, gain: float) -> float:
        ours, theirs = self.terms[0][link[0]], self.terms[1][link[1]]
        return 1.0 if ours.text == theirs.text else 2 * gain / max(ours.weight + theirs.weight, 1e-9)

    def _merit(self, link: Link) -> float:
        """0 for a link that may not be made."""
        ours, theirs = self.groups[0][link[0]], self.groups[1][link[1]]
        if not ours and not theirs:
            return self._merit_of_a_new_group(link)
        if ours is theirs or not self._union(link):
            return 0
        gain, weights = self._gain(link)[0], [self.terms[side][link[side]].weight for side in (0, 1)]
        if ours and theirs:
            share = gain / max(min(weights), 1e-9)
            return share if share >= _TO_MERGE and gain >= TELLING_WEIGHT else 0
        share = gain / (weights[bool(ours)] + _CHANCE_WEIGHT)
        return share if share >= _TO_JOIN else 0

    def _merit_of_a_new_group(self, link: Link) -> float:
        gain = self._gain(link)[0]
        share = self._share(link, gain)
        if self._is_beside_a_group(link):
            return share + _FAVOUR_BESIDE if share >= _BESIDE else 0
        if link in self.chain:
            return share + _FAVOUR_IN_CHAIN
        return share if share >= _ANYWHERE and gain >= TELLING_WEIGHT else 0

    def _is_beside_a_group(self, link: Link) -> bool:
        if link in ((0, 0), (len(self.groups[0]) - 1, len(self.groups[1]) - 1)):
            return True
        neighbours = ((self._group(0, link[0] + step), self._group(1, link[1] + step)) for step in (-1, 1))
        return any(ours and ours is theirs for ours, theirs in neighbours)

    def _union(self, link: Link) -> Group | None:
        """The group that the link would make, unless it would have a gap or be too long to judge."""
        parts = [self.groups[side][link[side]] for side in (0, 1)]
        runs = []
        for side, texts in enumerate(self.sentences):
            places = {link[side], *(place for part in parts if part for place in part.sides[side])}
            run = range(min(places), max(places) + 1)
            if len(run) > len(places) or (
                len(run) > 1 and sum(len(texts[place]) for place in run) > _LONGEST_GROUP
            ):
                return None
            runs.append(run)
        return Group(*runs)

    def _link(self, link: Link) -> None:
        group = self._union(link)
        assert group
        _, self.held[0][link[0]], self.held[1][link[1]] = self._gain(link)
        self.place(group)
