import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

import paraphrase
from paraphrase import PairFeatures, ParaphraseClassifier, ParaphraseError

QUICK = {"toolkits": ["lexical"], "classifier": "logistic-regression"}
NUMBERS = {"non-paraphrase": -1, "near-paraphrase": 0, "precise-paraphrase": 1}


@pytest.mark.parametrize("form", [list, np.array, pd.DataFrame, lambda pairs: np.array(pairs, object)])
def test_every_form_of_pairs_gives_the_same_scores(labelled, form):
    pairs, labels = labelled
    model = ParaphraseClassifier(QUICK).fit(form(pairs), labels)
    assert np.array_equal(model.predict_proba(form(pairs)), model.predict_proba(pairs))
    assert model.score(form(pairs), labels) > 0.8


def test_model_selection_and_pickling_work(labelled):
    pairs, labels = labelled
    positive = [label != "non-paraphrase" for label in labels]
    assert cross_val_score(ParaphraseClassifier(QUICK), pairs, positive, cv=3, scoring="roc_auc").min() > 0.7
    search = GridSearchCV(ParaphraseClassifier(), {"recipe": ["bleu", QUICK]}, cv=3).fit(pairs, labels)
    assert search.best_params_ == {"recipe": QUICK}
    best = search.best_estimator_
    assert np.array_equal(pickle.loads(pickle.dumps(best)).predict_proba(pairs), best.predict_proba(pairs))
    with pytest.raises(NotFittedError):
        clone(best).predict(pairs)


def test_features_work_in_a_pipeline_and_give_named_columns(labelled):
    pairs, labels = labelled
    pipeline = make_pipeline(
        PairFeatures(toolkits=["dkpro", "li"]), GradientBoostingClassifier(n_estimators=20)
    )
    fitted = pickle.loads(pickle.dumps(clone(pipeline).fit(pairs, labels)))
    assert fitted.score(pairs, labels) > 0.8
    frame = pd.DataFrame(pairs[:2], index=[7, 9])
    table = (
        PairFeatures(["difflib", "bleu"], ["gloss", "none"])
        .set_output(transform="pandas")
        .fit_transform(frame)
    )
    assert table.index.tolist() == [7, 9]
    assert table.columns[:3].tolist() == ["difflib.ratio@gloss", "difflib.ratio@none", "bleu.smooth1_1"]


def test_predictions_use_the_labels_given_and_survive_saving(labelled, tmp_path):
    pairs, names = labelled
    model = ParaphraseClassifier(QUICK, threshold=0.7).fit(pairs, [NUMBERS[name] for name in names])
    model.save(tmp_path / "model")
    loaded = paraphrase.load(tmp_path / "model")
    assert loaded.classes_.tolist() == [-1, 0, 1]
    assert np.array_equal(loaded.predict(pairs), model.predict(pairs))
    assert np.array_equal(loaded.predict_proba(pairs), model.predict_proba(pairs))
    assert loaded.predict_proba(pairs).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize(("no", "yes"), [(0, 1), (False, True), ("нет", "да"), ("no", "yes")])
def test_probability_columns_follow_classes(labelled, no, yes):
    pairs, names = labelled
    model = ParaphraseClassifier(QUICK).fit(
        pairs, [no if name == "non-paraphrase" else yes for name in names]
    )
    assert model.predict_proba([("same", "same")])[0, model.classes_.tolist().index(yes)] == 1
    assert model.predict([("same", "same")]).tolist() == [yes]


def test_three_classes_can_be_merged_into_two(labelled):
    pairs, names = labelled
    labels = [NUMBERS[name] for name in names]
    model = ParaphraseClassifier(QUICK, classes=2).fit(pairs, labels)
    assert model.classes_.tolist() == ["non-paraphrase", "paraphrase"]
    assert model.score(pairs, labels) > 0.85


@pytest.mark.parametrize(
    ("settings", "pairs", "labels", "message"),
    [
        ({}, ["ab", "cd"], [0, 1], "item 0 is str, not a pair"),
        ({}, [("a", "b", "c")], [1], "3 parts"),
        ({}, [("a", "b")], [0, 1], "a label for each"),
        ({}, [("a", "b"), ("c", "d")], [1, 1], "both classes"),
        ({}, [("a", "b"), ("c", "d")], [1, 4.5], "4.5"),
        ({}, [("a" * 100_001, "b")], [1], "100,000"),
        ({"classes": 3}, [("a", "b"), ("c", "d")], [0, 1], "near and precise"),
        ({"recipe": "best"}, [("a", "b"), ("c", "d")], [0, 1], "expected a recipe"),
    ],
)
def test_bad_input_is_named(settings, pairs, labels, message):
    with pytest.raises(ParaphraseError, match=message):
        ParaphraseClassifier(**settings).fit(pairs, labels)
