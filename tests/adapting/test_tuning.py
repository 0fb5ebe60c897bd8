from pathlib import Path

import numpy as np
import pytest

import paraphrase
from paraphrase import ParaphraseClassifier
from paraphrase.models.fitting.adapting import tuning
from paraphrase.models.fitting.adapting.readings import Readings

pytest.importorskip("transformers", reason="needs the neural extra")
pytestmark = pytest.mark.filterwarnings("ignore::paraphrase.ParaphraseWarning")


@pytest.fixture
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("PARAPHRASE_CACHE", str(tmp_path / "cache"))


def separation(model, column, pairs, labels):
    features = model.judge_.features
    odds = features.table(pairs)[:, features.columns.index(column)]
    return odds[labels].mean() - odds[np.logical_not(labels)].mean()


def test_the_tuned_head_learns_the_field_and_forgets_nothing(shipped, field, tmp_path):
    base, (pairs, labels) = shipped("small"), field[1]
    before = base.predict_proba(pairs)
    model = ParaphraseClassifier(start_from=base, tune=["alignment"]).fit(field[0][0][::3], field[0][1][::3])
    assert separation(model, "alignment.paraphrase", pairs, labels) > 1.2 * separation(
        base, "alignment.paraphrase", pairs, labels
    )
    changed = [("The train was late.", "The train was not late."), ("Ann paid Tom.", "Tom paid Ann.")]
    assert not model.predict(changed).any()
    assert np.array_equal(base.predict_proba(pairs), before)
    model.save(tmp_path / "model")
    assert np.array_equal(
        paraphrase.load(tmp_path / "model").predict_proba(pairs), model.predict_proba(pairs)
    )


@pytest.mark.usefixtures("own_cache")
def test_a_stored_cross_encoder_is_tuned_further(field, tmp_path):
    base, (pairs, labels) = (
        paraphrase.load(Path(__file__).parents[1] / "models" / "cross-encoder-v1"),
        field[1],
    )
    before = base.judge_.features.table(pairs)
    model = ParaphraseClassifier(start_from=base, tune="cross-encoder").fit(pairs, labels)
    after = model.judge_.features.table(pairs)
    assert not np.allclose(before, after) and np.corrcoef(before[:, 0], after[:, 0])[0, 1] > 0.5
    assert np.array_equal(base.judge_.features.table(pairs), before)
    model.save(tmp_path / "model")
    assert np.array_equal(
        paraphrase.load(tmp_path / "model").predict_proba(pairs), model.predict_proba(pairs)
    )


def test_no_pair_is_read_by_a_network_that_was_tuned_on_it(field, monkeypatch):
    class Recalls:
        def __init__(self, taught):
            self.taught = taught

        def score(self, pairs):
            return np.array([[pair in self.taught] for pair in pairs], float)

    judge, (pairs, labels) = paraphrase.load("fast").judge_, field[0]
    monkeypatch.setitem(tuning._TUNERS, "order", lambda *_: lambda taught, grades: Recalls(taught))
    final, held_out = tuning.tuned(judge, ["order"], Readings.of(judge, pairs, 3 * np.array(labels)), 0)
    recalled = judge.features.places_of(["order"])
    assert held_out.pairs == pairs and not held_out.table[:, recalled].any()
    assert Readings.of(final, pairs, held_out.grades).table[:, recalled].all()
