"""Verdicts and their reasons as cells of a table, and warnings about rows."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from paraphrase.errors import warn
from paraphrase.models.scoring.reasons import Explanation
from paraphrase.models.scoring.scores import Scores
from paraphrase.pairs import Grade

_REASONS = (
    "stage",
    "conflicts",
    "adds",
    "aligned",
    "only_in_1",
    "only_in_2",
    "effects",
    "passage_1",
    "passage_2",
)
_LINES_SHOWN = 5


def verdict_columns(explained: bool) -> list[str]:
    return ["prediction", "probability", *(_REASONS if explained else ())]


def verdict_cells(
    scores: Scores, reasons: list[Explanation], classes: int, threshold: float
) -> list[list[Any]]:
    labels = [grade.label for grade in Grade]
    grades = scores.grades(classes, threshold).tolist()
    cells = [
        [labels[grade], chance] for grade, chance in zip(grades, scores.probability.tolist(), strict=True)
    ]
    for row, reason in enumerate(reasons):
        cells[row] += [
            reason.stage,
            "; ".join(reason.conflicts),
            f"text {reason.adds} only adds to the other" if reason.adds else "",
            aligned_words(reason),
            ", ".join(reason.only_in_first),
            ", ".join(reason.only_in_second),
            "; ".join(f"{toolkit} {effect:+.2f}" for toolkit, effect in reason.effects.items()),
            *(reason.passages or ("", "")),
        ]
    return cells


def aligned_words(reason: Explanation) -> str:
    return ", ".join(
        one if one.lower() == other.lower() else f"{one} ~ {other}" for one, other in reason.aligned
    )


class Concerns:
    """One warning for each kind of trouble in a file, however many rows have it."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._counts: Counter[str] = Counter()
        self._lines: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, scores: Scores, lines: Sequence[int]) -> None:
        for matter, rows in scores.concerns().items():
            self._counts[matter] += len(rows)
            self._lines[matter] += [lines[row] for row in rows[: _LINES_SHOWN - len(self._lines[matter])]]

    def report(self) -> None:
        for matter, count in self._counts.items():
            lines = ", ".join(map(str, self._lines[matter]))
            more = f" and {count - _LINES_SHOWN:,} more" if count > _LINES_SHOWN else ""
            warn(f"{self._file}, {'line' if count == 1 else 'lines'} {lines}{more}: {matter}")
