"""Models and recipes, run on the same rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from paraphrase.errors import warn
from paraphrase.evaluation.folds import RememberedFeatures, scores_by_fold
from paraphrase.evaluation.splits import Split, data_hash
from paraphrase.features.feature_set import FeatureSet
from paraphrase.models.fitting.from_recipe import features_for
from paraphrase.models.folder import SHIPPED_MODELS, StoredModel, load_model
from paraphrase.models.recipe import Recipe
from paraphrase.models.scoring.judge import pair_hashes
from paraphrase.models.scoring.scores import DEFAULT_THRESHOLD, Scores
from paraphrase.pairs import Grades
from paraphrase.version import __version__

# A recipe to fit, or a model: its name, its folder, or itself.
System = Recipe | str | Path | StoredModel


@dataclass(frozen=True)
class SystemResult:
    name: str
    scores: Scores
    predicted: Grades
    signature: str


def run_systems(
    split: Split,
    systems: Sequence[System],
    translators: Sequence[str] = (),
    threshold: float | None = None,
    seed: int = 0,
) -> list[SystemResult]:
    """In the order given. Every model is loaded first, so that a mistyped name costs no waiting."""
    loaded = [_loaded(system, split, translators) for system in systems]
    return [
        _fitted(split, system, translators, threshold, seed)
        if isinstance(system, Recipe)
        else _scored(split, _name(given, system), system, threshold)
        for given, system in zip(systems, loaded, strict=True)
    ]


def _loaded(system: System, split: Split, translators: Sequence[str]) -> Recipe | StoredModel:
    """A shipped model keeps the engine that it was trained with."""
    if isinstance(system, str | Path):
        system = load_model(system, () if system in SHIPPED_MODELS else translators)
    if isinstance(system, StoredModel):
        system.judge.require_classes(split.classes)
    return system


def _name(given: System, model: StoredModel) -> str:
    return str(given) if isinstance(given, str | Path) else model.judge.recipe.name


def _scored(split: Split, name: str, model: StoredModel, threshold: float | None) -> SystemResult:
    judge, least = model.judge, model.threshold if threshold is None else threshold
    _warn_of_seen(name, judge.count_seen(split.test.pairs), split)
    scores = judge.score(split.test.pairs)
    signed = signature(split, judge.recipe, judge.features, None, least)
    return SystemResult(name, scores, scores.grades(split.classes, least), signed)


def _fitted(
    split: Split, recipe: Recipe, translators: Sequence[str], threshold: float | None, seed: int
) -> SystemResult:
    least = DEFAULT_THRESHOLD if threshold is None else threshold
    if split.train is not split.test:
        seen = np.isin(pair_hashes(split.test.pairs), pair_hashes(split.train.pairs))
        _warn_of_seen(recipe.name, int(seen.sum()), split)
    features = RememberedFeatures(features_for(recipe, split.classes, translators))
    (scores,) = scores_by_fold(split, recipe, features, [recipe.columns], seed)
    signed = signature(split, recipe, features, seed, least)
    return SystemResult(recipe.name, scores, scores.grades(split.classes, least), signed)


def signature(split: Split, recipe: Recipe, features: FeatureSet, seed: int | None, threshold: float) -> str:
    """What two results must share to be comparable. A stored model has no seed here: it is not fitted."""
    parts = {
        "version": __version__,
        "data": data_hash(split.test),
        "split": split.name if seed is not None else "all",
        "classes": split.classes,
        "recipe": recipe.name,
        "engines": "+".join(features.translators) or "none",
        "columns": len(features.columns),
        **{key: "yes" if value else "no" for pins in features.pinned.values() for key, value in pins.items()},
        "threshold": threshold,
        "seed": "none" if seed is None else seed,
    }
    return "|".join(f"{key}:{value}" for key, value in parts.items())


def _warn_of_seen(name: str, count: int, split: Split) -> None:
    if count:
        warn(
            f"{name} has seen {count:,} of the {len(split.test.pairs):,} pairs in training, which flatters it"
        )
