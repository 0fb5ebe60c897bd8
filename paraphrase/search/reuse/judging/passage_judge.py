"""The classifier that weighs a match together with the passage around it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from paraphrase.models.scoring.fitted_classifier import FittedClassifier
from paraphrase.pairs import Floats

_FOLDER = Path(__file__).with_name("passage_judges")


@dataclass(frozen=True)
class PassageJudge:
    """`classifier` reads the evidence's `columns`. `stock_weights` tell stock sentences from others."""

    columns: list[str]
    classifier: FittedClassifier
    stock_weights: Floats

    def log_odds(self, evidence: Mapping[str, Floats]) -> Floats:
        return self.classifier.log_odds(np.column_stack([evidence[name] for name in self.columns]))

    def save(self, has_encoder: bool) -> None:
        names = np.frombuffer(" ".join(self.columns).encode(), np.uint8)
        arrays: dict[str, Any] = {"columns": names, "stock_weights": self.stock_weights}
        save_file(arrays | self.classifier.to_arrays("classifier"), _path(has_encoder))


@cache
def shipped_passage_judge(has_encoder: bool) -> PassageJudge:
    """There are two, since the likeness of sentences has another scale with an encoder."""
    arrays = load_file(_path(has_encoder))
    columns = arrays["columns"].tobytes().decode().split()
    classifier = FittedClassifier.from_arrays(arrays, "classifier", np.arange(len(columns), dtype=np.int32))
    return PassageJudge(columns, classifier, arrays["stock_weights"])


def _path(has_encoder: bool) -> Path:
    return _FOLDER / f"{'encoder' if has_encoder else 'lexical'}.safetensors"
