"""Pairs that a model goes over again while it learns a field, so that it keeps negations, numbers and roles.

Each row of rehearsal.tsv is a text, a rewording of it, and a change of its meaning. All are model-written.
"""

import csv
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from paraphrase.errors import warn
from paraphrase.features.inputs import as_pairs
from paraphrase.models.fitting.adapting.readings import Readings
from paraphrase.models.scoring.judge import Judge
from paraphrase.pairs import Grade

_FILE = Path(__file__).with_name("rehearsal.tsv")
_PAIRS_OF_A_ROW = {
    ("text", "reworded"): Grade.PARAPHRASE,
    ("text", "changed"): Grade.NON_PARAPHRASE,
    ("reworded", "changed"): Grade.NON_PARAPHRASE,
}


def known_rehearsal(judge: Judge, languages: NDArray[np.bool_]) -> Readings:
    """The pairs that the model gets right today, in the `languages` that a `Correction` will cover."""
    wanted = {code for code, is_wanted in zip(("en", "ru"), languages, strict=True) if is_wanted}
    if "ru" in wanted and any(engine.startswith("memory:") for engine in judge.features.translators):
        warn(
            "recorded translations lack the rehearsal pairs, so nothing guards Russian negations and numbers"
        )
        wanted.remove("ru")
    with _FILE.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["language"] in wanted]
    pairs = as_pairs([(row[first], row[second]) for row in rows for first, second in _PAIRS_OF_A_ROW])
    # Users label the hard pairs, and `find` brings mostly unrelated ones, which must not rise with them.
    unrelated = as_pairs([(row["reworded"], following["text"]) for row, following in pairwise(rows)])
    grades = [*_PAIRS_OF_A_ROW.values()] * len(rows) + [Grade.NON_PARAPHRASE] * len(unrelated)
    readings = Readings.of(judge, pairs + unrelated, np.array(grades, np.int64), "rehearsing")
    return readings[readings.is_judged & (readings.scores.grades() == readings.grades)]
