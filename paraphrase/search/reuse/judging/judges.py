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
_NAMES, _SETTINGS = ("sentence", "ring", "screen", "tie"), ("in_a_tie", "outside")


@dataclass(frozen=True)
class ColumnJudge:
    """A classifier, and the names of the columns that it reads."""

    columns: list[str]
    classifier: FittedClassifier

    def log_odds(self, evidence: Mapping[str, Floats]) -> Floats:
        return self.classifier.log_odds(np.column_stack([evidence[name] for name in self.columns]))


@dataclass(frozen=True)
class PassageJudges:
    """`match`: was a sentence taken from that file? `run`: was a run of such sentences?

    A match may be in a run from the probability `to_join`.
    """

    match: ColumnJudge
    run: ColumnJudge
    to_join: float


@dataclass(frozen=True)
class Judges:
    """Each answers one question.

    `sentence`: do two sentences say the same? `ring`: are two files, for the most part, one essay?
    `screen`: do two files stand out from the others? `tie`: do they, after a closer look? Passages are
    judged `in_a_tie` of two pupils, or against a source `outside`. `stock_weights` tell stock sentences.
    """

    sentence: ColumnJudge
    ring: ColumnJudge
    screen: ColumnJudge
    tie: ColumnJudge
    in_a_tie: PassageJudges
    outside: PassageJudges
    stock_weights: Floats

    def save(self, file: Path) -> None:
        arrays: dict[str, Any] = {"stock_weights": self.stock_weights}
        judges = {name: getattr(self, name) for name in _NAMES}
        for setting in _SETTINGS:
            passages = getattr(self, setting)
            judges |= {f"{setting}.match": passages.match, f"{setting}.run": passages.run}
            arrays[f"{setting}.to_join"] = np.array([passages.to_join])
        for name, judge in judges.items():
            arrays[f"{name}.names"] = np.frombuffer(" ".join(judge.columns).encode(), np.uint8)
            arrays |= judge.classifier.to_arrays(name)
        save_file(arrays, file)


def judges_file(has_encoder: bool) -> Path:
    """There are two, since the likeness of sentences has another scale with an encoder."""
    return WEIGHTS / f"{'encoder' if has_encoder else 'lexical'}.safetensors"


@cache
def load_judges(file: Path) -> Judges:
    arrays = load_file(file)

    def judge(name: str) -> ColumnJudge:
        columns = arrays[f"{name}.names"].tobytes().decode().split()
        places = np.arange(len(columns), dtype=np.int32)
        return ColumnJudge(columns, FittedClassifier.from_arrays(arrays, name, places))

    def passages(setting: str) -> PassageJudges:
        to_join = arrays[f"{setting}.to_join"].item()
        return PassageJudges(judge(f"{setting}.match"), judge(f"{setting}.run"), to_join)

    sentence, ring, screen, tie = map(judge, _NAMES)
    in_a_tie, outside = map(passages, _SETTINGS)
    return Judges(sentence, ring, screen, tie, in_a_tie, outside, arrays["stock_weights"])
