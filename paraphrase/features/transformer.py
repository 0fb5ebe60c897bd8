"""The toolkits as a scikit-learn transformer."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin

from paraphrase.errors import ParaphraseError
from paraphrase.features.feature_set import FeatureSet
from paraphrase.features.inputs import as_names, as_pairs
from paraphrase.features.registry import DEFAULT_TOOLKITS
from paraphrase.features.stacking import out_of_fold
from paraphrase.io.tables.labels import grade_labels
from paraphrase.pairs import Floats, Grades

_FOLDS = 3


class PairFeatures(TransformerMixin, BaseEstimator):
    """Turn pairs of texts into columns of similarity scores.

    Parameters
    ----------
    toolkits : names of toolkits; by default bleu, difflib, dkpro and lexical.
    translators : engines for the toolkits that read English; by default the embedded gloss.
    settings : for each toolkit that needs any, its settings.
    random_state : the seed of the toolkits that learn. Those need labels, and `fit_transform` gives their
        scores out of fold, so the next step of a pipeline is not misled by what they memorised.

    >>> features = PairFeatures(toolkits=["difflib"])
    >>> features.fit_transform([("a cat", "a cap")]).tolist(), features.get_feature_names_out().tolist()
    ([[0.8]], ['difflib.ratio'])
    """

    def __init__(
        self,
        toolkits: Sequence[str] = DEFAULT_TOOLKITS,
        translators: Sequence[str] | None = None,
        settings: Mapping[str, Mapping[str, Any]] | None = None,
        random_state: int = 0,
    ) -> None:
        self.toolkits = toolkits
        self.translators = translators
        self.settings = settings
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        self.features_, pairs = self._unfitted(), as_pairs(X)
        if self.features_.learning:
            self.features_.fit(pairs, _grades(y, len(pairs)), self.random_state)
        return self

    def transform(self, X: Any) -> Floats:
        return self._features().table(as_pairs(X))

    def fit_transform(self, X: Any, y: Any = None) -> Floats:
        self.features_, pairs = self._unfitted(), as_pairs(X)
        if not self.features_.learning:
            return self.features_.table(pairs)
        return out_of_fold(self.features_, pairs, _grades(y, len(pairs)), _FOLDS, self.random_state)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        return np.array(self._features().columns, dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.requires_fit = True, False
        return tags

    def _features(self) -> FeatureSet:
        return self.features_ if hasattr(self, "features_") else self._unfitted()

    def _unfitted(self) -> FeatureSet:
        return FeatureSet(as_names(self.toolkits), as_names(self.translators), self.settings)


def _grades(labels: Any, count: int) -> Grades:
    if labels is None or len(labels) != count:
        raise ParaphraseError(f"a toolkit that learns needs a label for each of the {count} pairs")
    grades = grade_labels(list(labels))
    return np.array([grades[label] for label in labels], np.int64)
