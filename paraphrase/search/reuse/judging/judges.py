"""The learned parts of a scan, which `training/reuse` fits."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from paraphrase.models.scoring.fitted_classifier import FittedClassifier
from paraphrase.pairs import Floats

Columns = dict[str, Floats]

WEIGHTS = Path(__file__).with_name("weights")
_NAMES = ("sentence", "ring", "tie", "match", "run")


@dataclass(frozen=True)
class ColumnJudge:
    """A classifier, and the names of the columns that it reads."""

    columns: list[str]
    classifier: FittedClassifier

    def log_odds(self, evidence: Mapping[str, Floats]) -> Floats:
        return self.classifier.log_odds(np.column_stack([evidence[name] for name in self.columns]))


@dataclass(frozen=True)
class Judges:
    """Each answers one question.

    `sentence`: do two sentences say the same? `ring`: are two files, for the most part, one essay?
    `tie`: do two files stand out from the others? `match`: was a sentence taken from that file?
    `run`: was a run of such sentences? `stock_weights` tell stock sentences from others.
    """

    sentence: ColumnJudge
    ring: ColumnJudge
    tie: ColumnJudge
    match: ColumnJudge
    run: ColumnJudge
    stock_weights: Floats

    def save(self, file: Path) -> None:
        arrays: dict[str, Any] = {"stock_weights": self.stock_weights}
        for name in _NAMES:
            judge = getattr(self, name)
            arrays[f"{name}.names"] = np.frombuffer(" ".join(judge.columns).encode(), np.uint8)
            arrays |= judge.classifier.to_arrays(name)
        save_file(arrays, file)


def judges_file(has_encoder: bool) -> Path:
    """There are two, since the likeness of sentences has another scale with an encoder."""
    return WEIGHTS / f"{'encoder' if has_encoder else 'lexical'}.safetensors"


@cache
def load_judges(file: Path) -> Judges:
    arrays, judges = load_file(file), {}
    for name in _NAMES:
        columns = arrays[f"{name}.names"].tobytes().decode().split()
        places = np.arange(len(columns), dtype=np.int32)
        judges[name] = ColumnJudge(columns, FittedClassifier.from_arrays(arrays, name, places))
    return Judges(**judges, stock_weights=arrays["stock_weights"])
