"""Fits the deleting rule of `find`: on `small`'s verdicts for the models with an encoder, and on `fast`'s."""

from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from paraphrase.encoders.cache import on_disk
from paraphrase.models.folder import SHIPPED
from paraphrase.models.scoring.fitted_classifier import FittedClassifier
from paraphrase.pairs import Floats
from paraphrase.search.duplicates.deleting import RULES_FILE, kind_of_rule
from paraphrase.search.duplicates.evidence import SIGNALS, evidence_of
from paraphrase.search.duplicates.matching import judge_candidates
from paraphrase.search.duplicates.row_scores import RowScores
from paraphrase.search.retrieval.judged_pairs import JudgeOptions
from training.data.pools import Pool, pools
from training.pairs.monotonic_trees import fit_monotonic_trees
from training.places import place

_CANDIDATES = 6


def examples(model: JudgeOptions, pool: Pool) -> tuple[Floats, Floats]:
    """The signals of the labelled pairs that a search of the pool judges, and which are duplicates."""
    table, labels = [], []
    if pool.rows:
        blocks, texts, _ = zip(*pool.rows, strict=True)
        with on_disk():
            scores = RowScores(model, [(text,) for text in texts])
            nearest, _ = judge_candidates(scores, np.array(blocks), np.arange(len(texts)), None, _CANDIDATES)
        firsts, seconds, _ = scores.judged()
        for places, signals in evidence_of(scores, nearest):
            found = list(map(pool.is_duplicate, firsts[places], seconds[places]))
            table += [row for row, label in zip(signals, found, strict=True) if label is not None]
            labels += [label for label in found if label is not None]
    return np.array(table).reshape(-1, len(SIGNALS)), np.array(labels, float)


def fit(parts: list[tuple[Floats, Floats]]) -> FittedClassifier:
    """The dense pools would drown the rest, so each is repeated until it weighs as the root of its size."""
    sizes = np.array([len(labels) for _, labels in parts])
    repeats = np.repeat(np.sqrt(sizes.max() / sizes.clip(1)).round().astype(int), sizes)
    table, labels = (np.concatenate(part).repeat(repeats, axis=0) for part in zip(*parts, strict=True))
    return fit_monotonic_trees(
        table, labels, list(SIGNALS.values()), max_iter=120, max_depth=3, min_samples_leaf=80
    )


def build(out: Path) -> None:
    arrays = {}
    for name in ("small", "fast"):
        model = JudgeOptions(place(out, SHIPPED / name), None, None, 1)
        arrays |= fit([examples(model, pool) for pool in pools().values()]).to_arrays(kind_of_rule(model))
    save_file(arrays, place(out, RULES_FILE))
