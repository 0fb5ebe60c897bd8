"""Labelled pairs, with what a model made of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paraphrase.models.scoring.judge import Judge
from paraphrase.models.scoring.scores import Scores, Stage
from paraphrase.pairs import Floats, Grades, Pair, chunked
from paraphrase.progress import progress_bar


@dataclass(frozen=True)
class Readings:
    """`compared` is what the toolkits got: of a long pair, the weakest passage. `table` has its features."""

    pairs: list[Pair]
    grades: Grades
    scores: Scores
    compared: list[Pair]
    table: Floats

    @classmethod
    def of(cls, judge: Judge, pairs: Sequence[Pair], grades: Grades, task: str = "scoring") -> "Readings":
        parts, compared, tables = [], [], []
        with progress_bar(task, total=len(pairs)) as bar:
            for chunk in list(chunked(pairs, judge.features.chunk_size, tuple)) or [[]]:
                scores, evidence = judge.weigh(chunk)
                parts.append(scores)
                compared += [judge.as_compared(passage) for passage in evidence.passages]
                tables.append(judge.without_skipped(evidence.table, scores))
                bar.update(len(chunk))
        return cls(list(pairs), grades, Scores.joined(parts), compared, np.concatenate(tables))

    @classmethod
    def joined(cls, parts: Sequence["Readings"]) -> "Readings":
        return cls(
            [pair for part in parts for pair in part.pairs],
            np.concatenate([part.grades for part in parts]),
            Scores.joined([part.scores for part in parts]),
            [pair for part in parts for pair in part.compared],
            np.concatenate([part.table for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.pairs)

    def __getitem__(self, chosen: NDArray[Any] | slice) -> "Readings":
        rows = np.arange(len(self))[chosen]
        pairs, compared = ([texts[row] for row in rows] for texts in (self.pairs, self.compared))
        return Readings(
            pairs, self.grades[rows], Scores.joined([self.scores], rows), compared, self.table[rows]
        )

    @property
    def is_judged(self) -> NDArray[np.bool_]:
        """An empty text, or a text against itself, has a fixed score and teaches nothing."""
        return self.scores.stage >= Stage.CHEAP_FEATURES
