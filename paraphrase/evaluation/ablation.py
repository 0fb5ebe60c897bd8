"""Ablation: how much each toolkit, engine or feature adds to accuracy."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from glob import escape
from itertools import combinations
from typing import Any

from paraphrase.errors import ParaphraseError
from paraphrase.evaluation import report
from paraphrase.evaluation.folds import RememberedFeatures, scores_by_fold
from paraphrase.evaluation.splits import Split
from paraphrase.evaluation.systems import SystemResult, signature
from paraphrase.features.feature_set import FeatureSet
from paraphrase.models.fitting.from_recipe import chosen_places, features_for
from paraphrase.models.recipe import Recipe
from paraphrase.models.scoring.scores import DEFAULT_THRESHOLD

COLUMNS = ("name", *report.FIGURES, "columns", "seconds", "signature")
_MOST_TO_COMBINE = 10


def ablate(
    split: Split,
    recipe: Recipe,
    by: str,
    every_subset: bool = False,
    translators: Sequence[str] = (),
    seed: int = 0,
) -> list[dict[str, Any]]:
    """A row for the full set, then one for each part alone and each part left out."""
    features = RememberedFeatures(features_for(recipe, split.classes, translators))
    full = chosen_places(recipe, features)
    groups = _groups(features, full, by)
    if len(groups) < 2:
        raise ParaphraseError(f"ablation by {by} needs at least two, and there are {len(groups)}")
    if every_subset and len(groups) > _MOST_TO_COMBINE:
        raise ParaphraseError(
            f"every combination can be tried of at most {_MOST_TO_COMBINE} parts; there are {len(groups)}"
        )

    subsets = {"all": list(groups)} | {f"only {name}": [name] for name in groups}
    for size in range(2, len(groups) - 1) if every_subset else ():
        subsets |= {" + ".join(names): list(names) for names in combinations(groups, size)}
    subsets |= {f"without {name}": [other for other in groups if other != name] for name in groups}
    # By engine, the columns of the original text belong to no engine, and stay in every row.
    always = set(full).difference(*groups.values())
    choices = {title: always.union(*(groups[name] for name in names)) for title, names in subsets.items()}
    return compare_columns(split, recipe, features, choices, seed)


def compare_columns(
    split: Split, recipe: Recipe, features: RememberedFeatures, choices: Mapping[str, set[int]], seed: int = 0
) -> list[dict[str, Any]]:
    """A row for each choice of the features' columns, compared with the first."""
    distinct = list(dict.fromkeys(map(frozenset, choices.values())))
    names = [[escape(features.columns[place]) for place in sorted(places)] for places in distinct]
    # Warm up first, so that loading a toolkit's resources is not timed.
    features.table(split.train.pairs[:1], features.toolkits.keys() - features.learning.keys())
    features.seconds.clear()
    one_stage = replace(recipe, costly_toolkits=[])
    scores = dict(zip(distinct, scores_by_fold(split, one_stage, features, names, seed), strict=True))
    signed = signature(split, recipe, features, seed, DEFAULT_THRESHOLD)
    chosen = [scores[frozenset(places)] for places in choices.values()]
    outcomes = [
        SystemResult(title, own, own.grades(split.classes), signed)
        for title, own in zip(choices, chosen, strict=True)
    ]
    return [
        report.row(outcome, outcomes[0], split)
        | {"columns": len(places), "seconds": _seconds(features, places)}
        for outcome, places in zip(outcomes, choices.values(), strict=True)
    ]


def _groups(features: FeatureSet, places: list[int], by: str) -> dict[str, set[int]]:
    groups: dict[str, set[int]] = {}
    for block in features.blocks:
        for place in sorted(set(range(block.places.start, block.places.stop)).intersection(places)):
            feature = features.columns[place].partition("@")[0]
            if name := {"toolkit": block.toolkit, "engine": block.engine, "feature": feature}[by]:
                groups.setdefault(name, set()).add(place)
    return groups


def _seconds(features: FeatureSet, places: set[int]) -> float:
    """The time of the toolkits and translations that the columns need. A toolkit counts in full."""
    needed = [
        block
        for block in features.blocks
        if not places.isdisjoint(range(block.places.start, block.places.stop))
    ]
    steps = {(toolkit, block.engine) for block in needed for toolkit in (block.toolkit, None)}
    return round(sum(features.seconds[step] for step in steps), 3)
