"""Each text's own matches: those among other texts, or its best ones."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from paraphrase.search.duplicates.answers.in_memory import best_answers
from paraphrase.search.duplicates.best import best_partners
from paraphrase.search.duplicates.distinct import Copies, Distinct, Side, whole_texts
from paraphrase.search.duplicates.groups import group_heads
from paraphrase.search.duplicates.in_store import best_entries, judged_entries
from paraphrase.search.duplicates.judging import Verdicts
from paraphrase.search.duplicates.particulars import Cells, Guard
from paraphrase.search.duplicates.result import Match, Removal
from paraphrase.search.retrieval.judged_pairs import JudgeOptions
from paraphrase.search.retrieval.ranking import Ranked
from paraphrase.search.store.store import Store


class Lookups:
    """`matches` are all that were judged. Ranked ones are held only to a threshold that the user gives."""

    def __init__(
        self,
        matches: list[Match],
        distinct: Distinct,
        ours: Side,
        theirs: Copies,
        threshold: float,
        is_ranked: bool,
    ) -> None:
        self._matches, self._threshold, self._is_ranked = matches, threshold, is_ranked
        self.is_pool, self._count = theirs is ours.copies, len(ours.texts)
        self._cells, self._guard = distinct.cells, Guard(distinct.cells)
        self._ours, self._theirs = (
            {row: number for number, rows in copies.items() for row in rows}
            for copies in (ours.copies, theirs)
        )

    def at(self, threshold: float | None) -> tuple[list[Match], list[Removal]]:
        least = self._threshold if threshold is None else threshold
        accepted = [match for match in self._matches if match.probability >= least]
        removed = self._grouped(accepted) if self.is_pool else self._found_there(accepted)
        return self._matches if self._is_ranked and threshold is None else accepted, removed

    def _found_there(self, accepted: list[Match]) -> list[Removal]:
        removed = {}
        for match in sorted(accepted, key=lambda match: (match.row_1, -match.probability)):
            row, other = match.row_1, match.row_2
            if row not in removed and self._guard.agree(self._ours[row], self._theirs[other]):
                removed[row] = Removal(row, other, match.probability, match.probability)
        return list(removed.values())

    def _grouped(self, accepted: list[Match]) -> list[Removal]:
        links = {(min(one.row_1, one.row_2), max(one.row_1, one.row_2)): one.probability for one in accepted}
        rows: list[Cells] = [
            self._cells[self._ours[row]] if row in self._ours else () for row in range(self._count)
        ]
        heads = enumerate(group_heads(links, self._count, guard=Guard(rows)))
        return [Removal(row, head, links[head, row], links[head, row]) for row, head in heads if row != head]


def judged_matches(verdicts: Verdicts, ours: Side, theirs: Side) -> list[Match]:
    """Of copies among `theirs`, only the first is named."""
    links = {(number, number): 1.0 for number in ours.copies.keys() & theirs.copies.keys()}
    for pair, probability in verdicts.links(verdicts.probability, 0).items():
        for one, other in (pair, pair[::-1]):
            if one in ours.copies and other in theirs.copies:
                links[one, other] = probability
    matches = [
        Match(ours.texts[row], theirs.texts[first], row, first, probability, row)
        for (one, other), probability in links.items()
        for first in theirs.copies[other][:1]
        for row in ours.copies[one]
    ]
    return sorted(matches, key=lambda match: (match.row_1, match.row_2))


def best_in_pool(model: JudgeOptions, distinct: Distinct, side: Side, top: int) -> list[Match]:
    matches: list[Match] = []
    for texts, copies, _ in _blocks(distinct, side, side):
        numbers = np.fromiter(copies, np.int64)
        ranked = best_partners(model, texts, numbers, numbers, top) if len(numbers) > 1 else {}
        for number, rows in copies.items():
            partners = [Ranked(number, 1.0, 1.0), *ranked.get(number, [])]
            for row in rows:
                found = (
                    Match(side.texts[row], side.texts[other], row, other, probability, row, score)
                    for partner, probability, score in partners
                    for other in copies[partner]
                    if other != row
                )
                matches += islice(found, top)
    return sorted(matches, key=lambda match: match.row_1)


def best_against(
    model: JudgeOptions, distinct: Distinct, ours: Side, theirs: Side, answers: list[Any] | None, top: int
) -> list[Match]:
    matches = []
    for texts, our_copies, their_copies in _blocks(distinct, ours, theirs):
        found = best_answers(model, texts, np.fromiter(our_copies, np.int64), their_copies, answers, top)
        matches += [
            Match(
                *(ours.texts[row], theirs.texts[one.row], row, one.row, one.probability, row, one.score),
                confidence=one.confidence,
                decision=one.decision,
            )
            for number, rows in our_copies.items()
            for row in rows
            for one in found.get(number, [])
        ]
    return sorted(matches, key=lambda match: match.row_1)


def in_collection(
    model: JudgeOptions, distinct: Distinct, ours: Side, store: Store, top: int | None, candidates: int
) -> tuple[list[Match], Copies]:
    """The entries that were met join `distinct`, and their rows come back too."""
    queries = whole_texts(distinct.cells)
    found = (
        best_entries(store, model, queries, top) if top else judged_entries(store, model, queries, candidates)
    )
    matches = [
        Match(
            *(ours.texts[row], one.entry.text, row, one.entry.row, one.probability, row),
            score=one.score if top else None,
            entry=one.entry,
            confidence=one.confidence,
            decision=one.decision,
        )
        for query, entries in enumerate(found)
        for row in ours.copies[query]
        for one in entries
    ]
    met = {match.row_2: (match.text_2,) for match in matches}
    rows, copies = list(met), distinct.add(list(met.values()))
    theirs = {number: [rows[place] for place in places] for number, places in copies.items()}
    return sorted(matches, key=lambda match: (match.row_1, 0 if top else match.row_2)), theirs


def _blocks(distinct: Distinct, ours: Side, theirs: Side) -> Iterator[tuple[list[str], Copies, Copies]]:
    """For each block that both sides have: its texts, and each side's rows by the position of their text."""
    members = defaultdict(list)
    for number, block in enumerate(distinct.blocks):
        members[block].append(number)
    for numbers in members.values():
        our_copies, their_copies = (
            {place: side.copies[number] for place, number in enumerate(numbers) if number in side.copies}
            for side in (ours, theirs)
        )
        if our_copies and their_copies:
            yield whole_texts([distinct.cells[number] for number in numbers]), our_copies, their_copies
