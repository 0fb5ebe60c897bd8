import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from paraphrase import ParaphraseClassifier, ParaphraseError
from paraphrase.models.fitting.learners import fit_classifier
from paraphrase.models.recipe import Recipe
from paraphrase.models.scoring.fitted_classifier import FittedClassifier

TABLE, LABELS = make_classification(400, 8, flip_y=0.2, random_state=0)
TABLE = np.asfortranarray(TABLE)  # As `fit_classifier` lays it out: rounding decides ties between splits.


def stored_scorer(classifier):
    scorer = fit_classifier(
        Recipe(["bleu"], classifier=classifier), TABLE[:300], range(8), LABELS[:300] > 0, 0
    )
    return FittedClassifier.from_arrays(scorer.to_arrays("it"), "it", np.arange(8))


def regression(**settings):
    return make_pipeline(StandardScaler(), LogisticRegression(**settings))


@pytest.mark.parametrize(
    ("classifier", "oracle"),
    [
        ("gradient-boosting", GradientBoostingClassifier(random_state=0)),
        ("logistic-boosting", GradientBoostingClassifier(init=regression(C=0.1), random_state=0)),
        ("logistic-regression", regression()),
        ("random-forest", RandomForestClassifier(random_state=0)),
    ],
)
def test_stored_arrays_give_scikit_learns_probabilities(classifier, oracle):
    expected = oracle.fit(TABLE[:300], LABELS[:300]).predict_proba(TABLE[300:])[:, 1]
    assert stored_scorer(classifier).probability(TABLE[300:]) == pytest.approx(expected, abs=1.1e-3)


def test_the_svm_is_scikit_learns_margin_rescaled():
    margins = (
        make_pipeline(StandardScaler(), SVC()).fit(TABLE[:300], LABELS[:300]).decision_function(TABLE[300:])
    )
    assert np.corrcoef(margins, stored_scorer("svm").log_odds(TABLE[300:]))[0, 1] > 0.99999


@pytest.mark.filterwarnings("error::FutureWarning")
@pytest.mark.parametrize("classifier", ["logistic-regression", "logistic-boosting"])
def test_a_split_learns_a_rule_for_each_side_and_is_stored(classifier):
    table = np.random.default_rng(0).normal(3, 1, (600, 4))
    table[:, 2] = np.arange(600) % 3
    labels = (table[:, 1] > 3) == (table[:, 2] == 0)
    settings = {"n_estimators": 1} if classifier == "logistic-boosting" else {}
    recipe = Recipe(["bleu"], classifier=classifier, classifier_settings=settings | {"C": 10})

    def accuracy(split):
        scorer = fit_classifier(recipe, table, [1, 2, 3], labels, 0, split)
        stored = FittedClassifier.from_arrays(scorer.to_arrays("it"), "it", np.arange(4))
        return ((stored.log_odds(table) > 0) == labels).mean()

    assert accuracy(2) > 0.97 and accuracy(None) == accuracy(0) < 0.75


def test_a_mistyped_split_is_named():
    recipe = {"toolkits": ["bleu"], "classifier": "logistic-regression", "split_by": "bleu.language"}
    with pytest.raises(ParaphraseError, match="split_by: no column"):
        ParaphraseClassifier(recipe).fit([("a", "a b"), ("a", "c")], [1, 0])
