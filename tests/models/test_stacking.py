import numpy as np
import pytest
from sklearn.model_selection import cross_val_score

from paraphrase import PairFeatures, ParaphraseClassifier, load
from paraphrase.features.registry import TOOLKITS, Toolkit
from paraphrase.holdout import fold_numbers, held_out
from paraphrase.models.scoring.scores import Stage


class Memoriser:
    """Knows the label of every pair that it was fitted on, and nothing else."""

    columns = ("label",)

    def fit(self, pairs, grades, seed):
        self.known = dict(zip(pairs, grades > 0, strict=True))

    def score(self, pairs):
        return np.array([[self.known.get(pair, 0.5)] for pair in pairs], float).reshape(-1, 1)

    def save(self, folder): ...

    def load(self, folder): ...


@pytest.fixture
def shuffled(monkeypatch):
    monkeypatch.setitem(TOOLKITS, "memoriser", Toolkit(f"{__name__}:Memoriser"))
    random = np.random.default_rng(0)
    words = random.integers(30, size=(400, 2, 6))
    pairs = [tuple(" ".join(f"w{word}" for word in text) for text in pair) for pair in words]
    return pairs, random.integers(2, size=400)


@pytest.mark.parametrize("holding_out", [{"folds": 3}, {"held_out": 0.3}])
def test_a_source_that_memorises_gets_no_weight(shuffled, holding_out):
    pairs, labels = shuffled
    recipe = {"toolkits": ["memoriser", "difflib"], "classifier_settings": {"n_estimators": 20}} | holding_out
    assert cross_val_score(ParaphraseClassifier(recipe), pairs, labels, cv=4).mean() == pytest.approx(
        0.5, abs=0.08
    )
    reasons = ParaphraseClassifier(recipe).fit(pairs, labels).explain(pairs[:50])
    assert {reason.effects["memoriser"] for reason in reasons} == {0}


def test_the_transformer_hands_on_only_scores_from_out_of_fold(shuffled):
    pairs, labels = shuffled
    features = PairFeatures(["memoriser"])
    assert set(features.fit_transform(pairs, labels).ravel()) == {0.5}
    assert features.transform(pairs).ravel().tolist() == labels.tolist()


def test_pairs_linked_through_a_text_stay_together():
    pairs = [(f"{group} {text}", f"{group} {text + 1}") for group in range(60) for text in range(3)]
    folds, held = fold_numbers(pairs, 4).reshape(60, 3), held_out(pairs, 0.2).reshape(60, 3)
    assert (folds == folds[:, :1]).all() and (held == held[:, :1]).all()
    assert np.bincount(folds.ravel()).tolist() == [45] * 4
    assert held.mean() == pytest.approx(0.2)


def test_one_text_in_every_pair_still_gives_folds():
    assert np.bincount(fold_numbers([("query", str(answer)) for answer in range(30)], 3)).tolist() == [10] * 3


def test_the_cascade_settles_unrelated_pairs_and_never_close_ones(labelled):
    recipe = {"toolkits": ["lexical", "bleu"], "costly_toolkits": ["bleu"], "settle_below": 0.5}
    model = ParaphraseClassifier(recipe | {"classifier": "logistic-regression"}, classes=2).fit(*labelled)
    pairs = [
        ("She plays the cello.", "The soup needs salt."),
        ("The train was late.", "The train was not late."),
    ]
    unrelated, negated = model.explain(pairs)
    assert (unrelated.stage, list(unrelated.effects)) == (Stage.CHEAP_FEATURES.label, ["lexical"])
    assert 0 < unrelated.probability < 0.5
    assert (negated.stage, list(negated.effects)) == (Stage.ALL_FEATURES.label, ["lexical", "bleu"])


def test_a_cascade_may_settle_sure_paraphrases_and_still_grades_them(labelled, tmp_path):
    recipe = {"toolkits": ["lexical", "bleu"], "costly_toolkits": ["bleu"], "settle_above": 0.7}
    ParaphraseClassifier(recipe | {"classifier": "logistic-regression"}).fit(*labelled).save(
        tmp_path / "model"
    )
    scores = load(tmp_path / "model").judge_.score(labelled[0])
    settled = scores.stage == Stage.CHEAP_FEATURES
    assert 0 < settled.mean() < 1 and scores.probability[settled].min() > 0.7
    assert set(scores.grades(3)[settled]) == {1, 2}
