"""The model as a scikit-learn classifier."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from paraphrase.errors import ParaphraseError, warn
from paraphrase.features.inputs import as_names, as_pairs
from paraphrase.io.tables.labels import grade_labels
from paraphrase.models.fitting.from_recipe import class_count, grades_for
from paraphrase.models.fitting.thresholds import target_of
from paraphrase.models.fitting.training import Trained, from_model, from_recipe
from paraphrase.models.folder import StoredModel, load_model, save_model
from paraphrase.models.recipe import RecipeSpec, as_recipe
from paraphrase.models.scoring.judge import Judge
from paraphrase.models.scoring.reasons import Explanation, explain
from paraphrase.models.scoring.scores import DEFAULT_THRESHOLD, Scores
from paraphrase.pairs import CLASSES, Floats, Grades, Pair, two_class_grades


class ParaphraseClassifier(ClassifierMixin, BaseEstimator):
    """Tell paraphrases from other pairs of texts.

    Parameters
    ----------
    recipe : a built-in recipe's name, the path of a TOML file, or a mapping with the same keys.
    classes : 2 or 3; by default, as many as the labels have. Predictions use your own labels where each
        class has exactly one, and otherwise the class names.
    translators : engines for the toolkits that read English; by default the embedded gloss.
    threshold : the least probability that counts as a paraphrase.
    random_state : the seed of the folds, the classifier and the toolkits that learn.
    start_from : a model to adapt instead of fitting a recipe: a shipped model's name, a folder, or a fitted
        classifier. `clone` unfits the last, unless it is wrapped in scikit-learn's `FrozenEstimator`.
    tune : with `start_from`, the networks to train further as well: `alignment`, `cross-encoder`.
    precision, recall : give one, and fitting chooses the threshold that reaches it, in place of `threshold`.

    Attributes
    ----------
    threshold_ : the threshold in force.
    comparison_ : after adapting, before and after on held-out folds. Print it, or read its `figures`.

    >>> pairs = [("a red car", "a red automobile"), ("a red car", "two green trees")] * 5
    >>> ParaphraseClassifier(recipe="bleu").fit(pairs, ["yes", "no"] * 5).predict(pairs[:2]).tolist()
    ['yes', 'no']
    """

    _chosen_threshold: float | None = None

    def __init__(
        self,
        recipe: RecipeSpec = "fast",
        classes: int | None = None,
        translators: Sequence[str] | None = None,
        threshold: float = DEFAULT_THRESHOLD,
        random_state: int = 0,
        *,
        start_from: "str | Path | ParaphraseClassifier | None" = None,
        tune: Sequence[str] | None = None,
        precision: float | None = None,
        recall: float | None = None,
    ) -> None:
        self.recipe = recipe
        self.classes = classes
        self.translators = translators
        self.threshold = threshold
        self.random_state = random_state
        self.start_from = start_from
        self.tune = tune
        self.precision = precision
        self.recall = recall

    @property
    def threshold_(self) -> float:
        return self.threshold if self._chosen_threshold is None else self._chosen_threshold

    def fit(self, X: Any, y: Any) -> Self:
        pairs, labels = as_pairs(X), np.ravel(y).tolist()
        if len(labels) != len(pairs):
            raise ParaphraseError(f"expected a label for each of the {len(pairs)} pairs, got {len(labels)}")
        meanings = grade_labels(labels)
        grades = grades_for(np.array([meanings[label] for label in labels], np.int64), self.classes)
        classes = class_count(grades)
        trained = self._trained(pairs, grades)
        trained.judge.require_classes(classes)
        self._chosen_threshold = trained.choice.threshold if trained.choice else None
        self.comparison_ = trained.comparison
        if trained.comparison and not trained.comparison.is_better:
            warn(str(trained.comparison))
        own_labels = sorted(meanings, key=meanings.__getitem__)
        names = [grade.label for grade in CLASSES[classes]]
        return self._adopt(trained.judge, own_labels if len(own_labels) == classes else names)

    def predict(self, X: Any) -> NDArray[Any]:
        grades = self._scores(X).grades(len(self.classes_), self.threshold_)
        return np.array(self.labels_)[np.searchsorted(CLASSES[len(self.classes_)], grades)]

    def predict_proba(self, X: Any) -> Floats:
        """A column for each of `classes_`."""
        by_class = self._scores(X).by_class(len(self.classes_))
        return by_class[:, [self.labels_.index(label) for label in self.classes_]]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy. The labels may be spelt in any way that `fit` takes."""
        predicted, labels = self._scores(X).grades(len(self.classes_), self.threshold_), np.ravel(y).tolist()
        # A sample of -1/0/1 may lack the -1 that tells what 0 means; the model's own labels supply it.
        meanings = grade_labels([*labels, *self.labels_])
        grades = np.array([meanings[label] for label in labels], np.int64)
        expected = two_class_grades(grades) if len(self.classes_) == 2 else grades
        return float(np.average(predicted == expected, weights=sample_weight))

    def explain(self, X: Any) -> list[Explanation]:
        """The reasons for each pair's score."""
        check_is_fitted(self)
        return explain(self.judge_, as_pairs(X), self.threshold_)[1]

    def save(self, folder: str | Path) -> None:
        """Write a folder that `paraphrase.load` and `--model` read. It replaces an earlier model, whole."""
        check_is_fitted(self)
        save_model(self.judge_, folder, self.labels_, self.threshold_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        return tags

    def _trained(self, pairs: list[Pair], grades: Grades) -> Trained:
        target, seed = target_of(self.precision, self.recall), self.random_state or 0
        translators, tune = as_names(self.translators), as_names(self.tune)
        if self.start_from is None:
            if tune:
                raise ParaphraseError("tune needs start_from; a recipe trains its networks anyway")
            return from_recipe(as_recipe(self.recipe), pairs, grades, translators, target, seed)
        if self.recipe != "fast":
            raise ParaphraseError("give start_from or a recipe, not both")
        model = self.start_from
        source = load_model(model, translators) if isinstance(model, str | Path) else as_stored(model)
        return from_model(source, pairs, grades, tune, target, seed)

    def _adopt(self, judge: Judge, labels: list[Any]) -> Self:
        self.judge_, self.labels_ = judge, labels
        self.classes_ = np.array(sorted(labels))
        return self

    def _scores(self, X: Any) -> Scores:
        check_is_fitted(self)
        scores = self.judge_.score(as_pairs(X))
        for matter, rows in scores.concerns().items():
            warn(f"{len(rows)} of {len(scores.stage)} pairs (the first at index {rows[0]}): {matter}")
        return scores


def as_stored(classifier: ParaphraseClassifier) -> StoredModel:
    if not hasattr(classifier, "judge_"):
        raise ParaphraseError(
            f"expected a model's name or folder, or a fitted classifier; got {classifier!r:.60}"
        )
    return StoredModel(classifier.judge_, classifier.labels_, classifier.threshold_)


def load(
    model: str | Path = "default", *, classes: int | None = None, translators: Sequence[str] | None = None
) -> ParaphraseClassifier:
    """A shipped model (`default`, `small`, `stacked`, `fast`) or a saved one, ready to predict.

    Shipped models give two classes unless you ask for three. A model trained with an engine other than the
    gloss needs that engine named again in `translators`.

    >>> load("fast").predict([("Суд арестовал мэра", "Мэр арестован судом")]).tolist()
    ['paraphrase']
    """
    stored = load_model(model, as_names(translators))
    labels = stored.labels
    if classes is not None and classes != len(labels):
        stored.judge.require_classes(classes)
        labels = [grade.label for grade in CLASSES[classes]]
    classifier = ParaphraseClassifier(asdict(stored.judge.recipe), classes, translators, stored.threshold)
    return classifier._adopt(stored.judge, labels)
