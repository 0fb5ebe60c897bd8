import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from paraphrase.models.learners import fit_scorer
from paraphrase.models.recipe import Recipe
from paraphrase.models.scorers import Scorer

TABLE, LABELS = make_classification(400, 8, flip_y=0.2, random_state=0)
TABLE = np.asfortranarray(TABLE)  # As `fit_scorer` lays it out: rounding decides ties between splits.


def stored_scorer(classifier):
    scorer = fit_scorer(Recipe(["bleu"], classifier=classifier), TABLE[:300], range(8), LABELS[:300] > 0, 0)
    return Scorer.from_arrays(scorer.to_arrays("it"), "it", np.arange(8))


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
