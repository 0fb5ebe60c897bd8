"""Fitted classifiers as plain arrays. Each gives log-odds, with NumPy alone and the same in any batch."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paraphrase.pairs import Floats

Indices = NDArray[np.int32]
_SMALLEST_SHARE = 1e-3


@dataclass(frozen=True)
class Linear:
    weights: Floats
    bias: Floats

    def log_odds(self, table: Floats) -> Floats:
        return np.asarray((table * self.weights).sum(axis=1) + self.bias)


@dataclass(frozen=True)
class Branch(Linear):
    """A linear term for the rows whose `column` is 0."""

    column: Indices

    def log_odds(self, table: Floats) -> Floats:
        return np.where(table[:, self.column.item()] == 0, super().log_odds(table), 0)


@dataclass(frozen=True)
class Trees:
    """The nodes of all trees. A leaf is its own child; any other node's children come after it."""

    roots: Indices
    children: Indices
    columns: Indices
    thresholds: Floats
    values: Floats

    def __post_init__(self) -> None:
        places = np.arange(len(self.values))[:, None]
        is_leaf = (self.children == places).all(axis=1, keepdims=True)
        if not (is_leaf | (self.children > places)).all() or self.children.max() >= len(self.values):
            raise ValueError("the nodes do not form trees")

    def log_odds(self, table: Floats) -> Floats:
        return np.asarray(self._leaves(table).sum(axis=1))

    def _leaves(self, table: Floats) -> Floats:
        cells = table.astype(np.float32).ravel()  # The precision that scikit-learn splits in.
        row_starts = np.arange(len(table))[:, None] * table.shape[1]
        nodes, children = np.tile(self.roots, (len(table), 1)), self.children.ravel()
        while True:
            goes_right = cells.take(row_starts + self.columns.take(nodes)) > self.thresholds.take(nodes)
            nodes, previous = children.take(2 * nodes + goes_right), nodes
            if np.array_equal(nodes, previous):
                return self.values.take(nodes)


class Forest(Trees):
    """Leaves hold shares of paraphrases, which are averaged."""

    def log_odds(self, table: Floats) -> Floats:
        share = self._leaves(table).mean(axis=1).clip(_SMALLEST_SHARE, 1 - _SMALLEST_SHARE)
        return np.asarray(np.log(share / (1 - share)))


@dataclass(frozen=True)
class Kernel:
    """A Gaussian kernel's support vectors, in columns that were multiplied by `scales`."""

    scales: Floats
    vectors: Floats
    weights: Floats

    def log_odds(self, table: Floats) -> Floats:
        from scipy.spatial.distance import cdist

        distances = cdist(table * self.scales, self.vectors, "sqeuclidean")
        return np.asarray((np.exp(-distances) * self.weights).sum(axis=1))


Part = Linear | Trees | Kernel
_PARTS: dict[str, Any] = {
    "linear": Linear,
    "branch": Branch,
    "trees": Trees,
    "forest": Forest,
    "kernel": Kernel,
}
_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class FittedClassifier:
    """The sum of some parts, over the columns of the feature table at `places`."""

    places: Indices
    parts: tuple[Part, ...]

    def log_odds(self, table: Floats) -> Floats:
        odds = np.zeros(len(table))
        for start in range(0, len(table), _ROWS_AT_ONCE):
            rows = table[start : start + _ROWS_AT_ONCE].take(self.places, axis=1)
            for part in self.parts:
                odds[start : start + _ROWS_AT_ONCE] += part.log_odds(rows)
        return odds

    def probability(self, table: Floats) -> Floats:
        return np.asarray(1 / (1 + np.exp(-self.log_odds(table).clip(-30, 30))))

    def check(self, column_count: int) -> None:
        """Raise now if the arrays do not fit each other, or a table of that many columns."""
        for part in self.parts:
            if isinstance(part, Trees):
                self.places.take(part.columns)
                part.thresholds.reshape(part.columns.shape).reshape(part.values.shape)
        self.log_odds(np.zeros((2, column_count)))

    def to_arrays(self, prefix: str) -> dict[str, Any]:
        return {f"{prefix}.places": self.places} | {
            f"{prefix}.{type(part).__name__.lower()}.{key.name}": np.ascontiguousarray(
                getattr(part, key.name)
            )
            for part in self.parts
            for key in fields(part)
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any], prefix: str, places: Indices) -> "FittedClassifier":
        """`places` says where each column of the table that it was fitted on is now."""
        parts = [
            kind(**{key.name: arrays[f"{prefix}.{name}.{key.name}"] for key in fields(kind)})
            for name, kind in _PARTS.items()
            if any(stored.startswith(f"{prefix}.{name}.") for stored in arrays)
        ]
        if not parts:
            raise ValueError(f"{prefix} has no weights")
        return cls(places.take(arrays[f"{prefix}.places"]), tuple(parts))
