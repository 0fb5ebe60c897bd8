"""Fitting a recipe on each fold, with every feature computed once."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from paraphrase.evaluation.splits import Split
from paraphrase.features.feature_set import FeatureSet
from paraphrase.models.fitting.from_recipe import fit_on_table, training_table
from paraphrase.models.recipe import Recipe
from paraphrase.models.scoring.scores import Scores
from paraphrase.pairs import Floats, Grades, Pair
from paraphrase.progress import progress_bar


class RememberedFeatures(FeatureSet):
    """Caches every pair's scores. A trainable toolkit's scores are dropped when it is refitted."""

    def __init__(self, features: FeatureSet) -> None:
        vars(self).update(vars(features))
        self._known: defaultdict[str, dict[Pair, Floats]] = defaultdict(dict)

    def fit(self, pairs: Sequence[Pair], grades: Grades, seed: int) -> None:
        super().fit(pairs, grades, seed)
        for toolkit in self.learning:
            self._known[toolkit].clear()

    def table(self, pairs: Sequence[Pair], toolkits: Collection[str] | None = None) -> Floats:
        wanted = [name for name in self.toolkits if toolkits is None or name in toolkits]
        lacking: defaultdict[tuple[Pair, ...], list[str]] = defaultdict(list)
        for name in wanted:  # Toolkits that lack the same pairs share one translation of them.
            lacking[tuple(pair for pair in dict.fromkeys(pairs) if pair not in self._known[name])].append(
                name
            )
        for new, names in lacking.items():
            scores = super().table(new, names)
            for name in names:
                self._known[name].update(zip(new, scores[:, self.places_of([name])], strict=True))
        table = np.zeros((len(pairs), len(self.columns)))
        for name in wanted if pairs else []:
            table[:, self.places_of([name])] = [self._known[name][pair] for pair in pairs]
        return table


def scores_by_fold(
    split: Split, recipe: Recipe, features: RememberedFeatures, column_sets: Sequence[list[str]], seed: int
) -> list[Scores]:
    """For each choice of columns, the scores of all the test rows."""
    parts: list[list[Scores]] = [[] for _ in column_sets]
    with progress_bar(recipe.name, total=len(split.folds) * len(column_sets), unit="fits") as bar:
        for train_rows, test_rows in split.folds:
            train = [split.train.pairs[row] for row in train_rows]
            test = [split.test.pairs[row] for row in test_rows]
            table, grades = training_table(recipe, features, train, split.train.grades[train_rows], seed)
            for scores, columns in zip(parts, column_sets, strict=True):
                judge = fit_on_table(replace(recipe, columns=columns), features, table, grades, train, seed)
                judge.require_classes(split.classes)
                scores.append(judge.score(test))
                bar.update()
    order = np.argsort(np.concatenate([test_rows for _, test_rows in split.folds]))
    return [Scores.joined(scores, order) for scores in parts]
