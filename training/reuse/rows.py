"""Labelled evidence, and a judge fitted on it both whole and with each fold left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from paraphrase.models.scoring.fitted_classifier import Linear
from paraphrase.pairs import Floats
from paraphrase.search.reuse.judging.judges import ColumnJudge, Columns
from paraphrase.text.ragged import Ids
from training.data.corpora import is_sample
from training.reuse.monotonic import fit_monotonic
from training.reuse.planting import FOLDS

# More evidence must never lower a score, or a copy unlike the training examples could pass. Every column
# that is not listed can only raise it.
_EITHER_WAY = "fewer_words more_words words information words_elsewhere our_size their_size voices"
_LOWERING = "stock support_below_nearby contrast_below_nearby in_source_below_nearby"
_DIRECTIONS = {"russian": 0, "translated": 0, "outside": 0} | dict.fromkeys(_EITHER_WAY.split(), 0)
_DIRECTIONS |= dict.fromkeys(_LOWERING.split(), -1)
_MOST_OF_A_LABEL = 15_000


class Rows(NamedTuple):
    """From one example. A label is 1, 0, or NaN where it would teach nothing."""

    columns: Columns
    labels: Floats
    fold: int
    weight: float | Floats = 1.0


@dataclass(frozen=True)
class Fitted:
    """The next judge must see this one's scores as they are on new text, so it gets those of `without`."""

    whole: ColumnJudge
    without: list[ColumnJudge]

    @property
    def judges(self) -> list[ColumnJudge]:
        return [self.whole, *self.without]

    def shifted(self, log_odds: float, column: str = "", more: float = 0) -> "Fitted":
        """All odds are raised, and by `more` for each unit of the `column`."""
        whole, *without = (_shifted(judge, log_odds, column, more) for judge in self.judges)
        return Fitted(whole, without)


def fit(parts: Sequence[Rows], hardness: str, linear_share: float = 0.0, trees: int = 120) -> Fitted:
    """Most negatives are easy. They are drawn by the column `hardness`, and weighted to match."""
    names = list(parts[0].columns)
    table = np.vstack([np.column_stack([one.columns[name] for name in names]) for one in parts])
    labels = np.concatenate([one.labels for one in parts])
    weights = np.concatenate([np.broadcast_to(one.weight, one.labels.shape) for one in parts])
    folds = np.repeat([one.fold for one in parts], [len(one.labels) for one in parts])
    chances = np.zeros(len(labels))
    for label in 0, 1:
        rows = np.flatnonzero(labels == label)
        chances[rows] = _chances((1 - 2 * label) * table[rows, names.index(hardness)])
    is_drawn = np.random.default_rng(0).random(len(labels)) < chances
    directions = [_DIRECTIONS.get(name, 1) for name in names]

    def judge(rows: Ids) -> ColumnJudge:
        drawn = table[rows], labels[rows], weights[rows] / chances[rows]
        return ColumnJudge(
            names, fit_monotonic(*drawn, directions, linear_share, 5 if is_sample() else trees)
        )

    with threadpool_limits(1):  # On tables this small, threads only wait for each other.
        whole, *without = (judge(np.flatnonzero(is_drawn & (folds != fold))) for fold in range(-1, FOLDS))
    return Fitted(whole, without)


def _chances(hardness: Floats) -> Floats:
    """The hardest are all drawn, and a like number of the rest."""
    half = _MOST_OF_A_LABEL // 2
    is_hard = np.argsort(np.argsort(-hardness)) < half
    return np.where(is_hard, 1, min(half / max(len(hardness) - half, 1), 1))


def _shifted(judge: ColumnJudge, log_odds: float, column: str, more: float) -> ColumnJudge:
    line, *others = judge.classifier.parts
    assert isinstance(line, Linear)
    weights = line.weights + more * (np.array(judge.columns) == column)
    parts = Linear(weights, line.bias + log_odds), *others
    return replace(judge, classifier=replace(judge.classifier, parts=parts))
