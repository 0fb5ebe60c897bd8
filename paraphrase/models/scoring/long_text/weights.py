"""The fitted parts of the judge of long texts, which `training/changes` makes.

Stored models of preparation 3 score long texts with these: once released, they change only with a new one.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from paraphrase.features.feature_set import FeatureSet
from paraphrase.models.scoring.fitted_classifier import FittedClassifier
from paraphrase.models.scoring.long_text.terms import Kind
from paraphrase.models.scoring.long_text.word_evidence import COLUMNS, WordEvidence
from paraphrase.pairs import Floats

_FOLDER = Path(__file__).with_name("shipped")
WORDS_FILE = _FOLDER / "words.safetensors"
_MOST_ODDS = 7
_LEAST_DOUBT = -3.0
_FEW_SHARED, _ALMOST_NOTHING, _NEAR_COPY = 0.4, 0.15, 0.85
# The kinds of term that share a classifier.
FAMILIES = {
    "plain": (Kind.PLAIN,),
    "name": (Kind.NAME, Kind.DATE),
    "number": (Kind.NUMBER,),
    "negation": (Kind.NEGATION,),
    "qualifier": (Kind.QUALIFIER,),
}


def rows_of(family: str, table: Floats) -> NDArray[np.bool_]:
    """A table of `COLUMNS` opens with a column for each kind."""
    return np.asarray(table[:, list(FAMILIES[family])].any(axis=1))


class WordClassifier:
    """The log-odds that a term changes the meaning. It is the same for every model."""

    def __init__(self, file: Path) -> None:
        arrays, places = load_file(file), np.arange(len(COLUMNS), dtype=np.int32)
        self._classifiers = {name: FittedClassifier.from_arrays(arrays, name, places) for name in FAMILIES}

    def log_odds(self, evidence: Sequence[WordEvidence]) -> list[Floats]:
        table = np.concatenate([each.table for each in evidence])
        odds = np.zeros(len(table))
        for family, classifier in self._classifiers.items():
            odds[rows_of(family, table)] = classifier.log_odds(table[rows_of(family, table)])
        return np.split(odds, np.cumsum([len(each.table) for each in evidence])[:-1])


@cache
def word_classifier() -> WordClassifier:
    return WordClassifier(WORDS_FILE)


def passage_signs(evidence: WordEvidence, word_odds: Floats, probability: float) -> dict[str, float]:
    """What `PassageWeights` weighs. `probability` is the pair model's."""
    model = float(np.clip(np.log((probability + 1e-9) / (1 - probability + 1e-9)), -_MOST_ODDS, _MOST_ODDS))
    # The log-odds that one of the words differs. Their silence says little: roles may have been swapped.
    doubt, table = float(np.logaddexp.reduce(word_odds, initial=_LEAST_DOUBT)), evidence.table
    return {
        "model": model,
        "model_on_a_copy": model * evidence.literal**4,
        "doubt": doubt,
        # Rewording raises more false doubts of some families than of others.
        **{
            f"doubt_of_{family}": float(np.logaddexp.reduce(word_odds[rows_of(family, table)], initial=0))
            for family in FAMILIES
        },
        "literal": evidence.literal,
        "little_shared": max(_FEW_SHARED - evidence.share, 0),
        "translation": float(evidence.is_translation),
        "model_on_a_translation": model * evidence.is_translation,
    }


def ceiling(evidence: WordEvidence, signs: dict[str, float]) -> float:
    """The pair model's own rejection stands for a near copy, and for sentences that share almost nothing.

    It was trained on such pairs, and it sees what no single word shows, such as swapped roles.
    """
    is_a_near_copy = evidence.has_one_edit or (evidence.literal >= _NEAR_COPY and not evidence.is_translation)
    return (
        signs["model"]
        if (is_a_near_copy or evidence.share < _ALMOST_NOTHING) and signs["model"] < 0
        else math.inf
    )


@dataclass(frozen=True)
class PassageWeights:
    """The log-odds that a passage keeps its meaning, and how far below the threshold a change is sure."""

    weights: dict[str, float]
    bias: float
    translation_margin: float = 0.0
    rewrite_margin: float = 0.0

    def log_odds(self, evidence: WordEvidence, signs: dict[str, float]) -> float:
        weighed = self.bias + sum(weight * signs[name] for name, weight in self.weights.items())
        return min(weighed, ceiling(evidence, signs))

    def save(self, file: Path) -> None:
        file.write_text(json.dumps(asdict(self), indent=1) + "\n")


def weights_file(model: str) -> Path:
    return _FOLDER / f"{model}.json"


def passage_weights(features: FeatureSet) -> PassageWeights:
    """Those of the shipped model that is most like the one with these toolkits."""
    return _read(
        "default" if "cross-encoder" in features.toolkits else "small" if features.is_neural else "fast"
    )


@cache
def _read(model: str) -> PassageWeights:
    return PassageWeights(**json.loads(weights_file(model).read_bytes()))
