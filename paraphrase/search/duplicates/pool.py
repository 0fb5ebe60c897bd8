"""The groups within one set of rows, and who survives in each."""

import numpy as np

from paraphrase.search.duplicates.deleting import LEAST_CONFIDENCE_LISTED
from paraphrase.search.duplicates.distinct import Distinct, Side
from paraphrase.search.duplicates.groups import Links, group_heads
from paraphrase.search.duplicates.judging import Verdicts
from paraphrase.search.duplicates.particulars import Guard
from paraphrase.search.duplicates.result import Match, Removal


class Pool:
    """`keep` is one of `KEEP_RULES`, or each row's standing. `threshold` is the default one.

    Under that, a pool that `is_strict` lists no pair that the deleting rule has strong doubts of.
    """

    is_pool = True

    def __init__(
        self,
        distinct: Distinct,
        side: Side,
        verdicts: Verdicts,
        keep: str | list[int],
        threshold: float,
        is_strict: bool,
    ) -> None:
        self._cells, self._copies, self._texts = distinct.cells, side.copies, side.texts
        self._verdicts, self._keep, self._guard = verdicts, keep, Guard(distinct.cells)
        self._threshold, self._is_strict = threshold, is_strict

    def at(self, threshold: float | None) -> tuple[list[Match], list[Removal]]:
        verdicts, least = self._verdicts, self._threshold if threshold is None else threshold
        accepted, sure = (
            verdicts.links(verdicts.probability, least),
            verdicts.links(verdicts.confidence, least),
        )
        removed = self._removed(accepted, sure)
        if threshold is None and self._is_strict:
            likely = verdicts.links(verdicts.confidence, LEAST_CONFIDENCE_LISTED)
            accepted = {pair: probability for pair, probability in accepted.items() if pair in likely}
        return self._matches(accepted, {one.row: one.kept_row for one in removed}), removed

    def _removed(self, accepted: Links, sure: Links) -> list[Removal]:
        standing = self._standings(sure)
        best = [max(self._copies[number], key=standing.__getitem__) for number in range(len(self._cells))]
        ranks = np.lexsort((best, [-standing[row] for row in best])).argsort().tolist()
        removed = []
        for number, head in enumerate(group_heads(sure, len(best), ranks, self._guard)):
            pair = min(number, head), max(number, head)
            scores = (1.0, 1.0) if number == head else (accepted[pair], sure[pair])
            removed += [
                Removal(row, best[head], *scores) for row in self._copies[number] if row != best[head]
            ]
        return sorted(removed, key=lambda removal: removal.row)

    def _standings(self, sure: Links) -> list[float]:
        """For each row. The highest survives, and of equals the first."""
        if not isinstance(self._keep, str):
            return list(self._keep)
        worth = [float(sum(map(len, cells))) if self._keep == "longest" else 0.0 for cells in self._cells]
        if self._keep == "central":
            worth = [len(self._copies[number]) - 1.0 for number in range(len(worth))]
            for (one, other), confidence in sure.items():
                worth[one] += confidence * len(self._copies[other])
                worth[other] += confidence * len(self._copies[one])
        by_row = {row: round(worth[number], 6) for number, rows in self._copies.items() for row in rows}
        return [by_row.get(row, 0.0) for row in range(len(self._texts))]

    def _matches(self, accepted: Links, survivors: dict[int, int]) -> list[Match]:
        """A copy is linked to its first row alone, so that many copies make few pairs."""
        copies, texts = self._copies, self._texts
        links = {(copies[one][0], copies[other][0]): score for (one, other), score in accepted.items()}
        links |= {(rows[0], copy): 1.0 for rows in copies.values() for copy in rows[1:]}
        matches = [
            Match(texts[row], texts[other], row, other, probability, survivors.get(other, other))
            for (row, other), probability in links.items()
        ]
        return sorted(matches, key=lambda match: (match.group, match.row_1, match.row_2))
