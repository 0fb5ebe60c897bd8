import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from sklearn.base import clone

import paraphrase
from paraphrase import ParaphraseClassifier, ParaphraseError, ParaphraseWarning
from paraphrase.models.scoring.scores import Stage

pytestmark = pytest.mark.filterwarnings("ignore::paraphrase.ParaphraseWarning")

STORED = Path(__file__).parents[1] / "models"
CHANGED = [
    ("The train was late.", "The train was not late."),
    ("A ticket costs 200 roubles.", "A ticket costs 300 roubles."),
    ("The dog bit the postman.", "The postman bit the dog."),
]


@pytest.fixture(scope="module")
def adapted(field):
    return ParaphraseClassifier(start_from="fast").fit(*field[0])


def test_it_learns_the_field_and_keeps_negations_numbers_and_roles(adapted, field):
    assert paraphrase.load("fast").score(*field[1]) < 0.8 < 0.9 < adapted.score(*field[1])
    assert adapted.comparison_.is_better
    assert not adapted.predict(CHANGED).any()


def test_default_moves_the_pairs_that_its_first_stage_settles(shipped, field):
    base, (pairs, labels) = shipped("default"), field[1]
    model = ParaphraseClassifier(start_from=base).fit(field[0][0][::3], field[0][1][::3])
    rejected = base.judge_.score(pairs := pairs[::3])
    is_missed = (rejected.stage == Stage.CHEAP_FEATURES) & (rejected.probability < 0.5) & labels[::3]
    assert is_missed.any() and model.predict(pairs)[is_missed].mean() > 0.5
    assert not model.predict(CHANGED).any()


def test_labels_that_are_nearly_all_matches_do_not_lift_unrelated_texts(field):
    matches = [pair for pair, label in zip(*field[0], strict=True) if label]
    others = [pair for pair, label in zip(*field[0], strict=True) if not label][:5]
    model = ParaphraseClassifier(start_from="fast").fit(matches + others, [1] * len(matches) + [0] * 5)
    assert not model.predict([("She plays the cello.", "The soup needs more salt."), *CHANGED]).any()


def test_labels_that_teach_nothing_are_said_to(labelled):
    agreeing = paraphrase.load("fast").predict_proba(pairs := labelled[0])[:, 1] > 0.5
    with pytest.warns(ParaphraseWarning, match="is no better"):
        model = ParaphraseClassifier(start_from="fast").fit(pairs, agreeing)
    assert model.comparison_.figures["before"] == 1


def test_the_estimate_is_of_pairs_that_were_held_out(field):
    """A correction could learn random labels by heart, and no more."""
    pairs = field[0][0]
    model = ParaphraseClassifier(start_from="fast").fit(
        pairs, np.random.default_rng(0).random(len(pairs)) < 0.5
    )
    assert not model.comparison_.is_better and model.comparison_.figures["after"] < 0.6


def test_a_score_owes_nothing_to_the_batch_or_the_order(adapted, field):
    pairs = [*field[1][0][:6], ("same", "same"), ("", "a text")]
    together = adapted.predict_proba(pairs)
    assert np.array_equal(np.vstack([adapted.predict_proba([pair[::-1]]) for pair in pairs]), together)
    assert together[-2:, 1].tolist() == [1, 0]
    assert adapted.predict_proba([]).shape == (0, 2)


def test_a_language_that_the_labels_lack_keeps_its_scores(adapted):
    pairs = [("Сколько стоит полис?", "Отмените мой полис")]
    assert np.array_equal(adapted.predict_proba(pairs), paraphrase.load("fast").predict_proba(pairs))


def test_the_reasons_add_up_to_the_score(adapted, field):
    (reason,) = adapted.explain(field[1][0][:1])
    assert reason.effects["adaptation"] > 1
    odds = reason.typical + sum(reason.effects.values())
    assert 1 / (1 + np.exp(-odds)) == pytest.approx(reason.probability)


def test_it_is_cloned_pickled_saved_and_adapted_again(adapted, field, tmp_path):
    pairs = field[1][0]
    scores = adapted.predict_proba(pairs)
    adapted.save(tmp_path / "model")
    for same in (
        clone(adapted).fit(*field[0]),
        pickle.loads(pickle.dumps(adapted)),
        paraphrase.load(tmp_path / "model"),
    ):
        assert np.array_equal(same.predict_proba(pairs), scores)

    again = ParaphraseClassifier(start_from=tmp_path / "model").fit(*field[1])
    assert again.comparison_.figures["before"] == adapted.score(*field[1])
    again.save(tmp_path / "again")
    assert np.array_equal(
        paraphrase.load(tmp_path / "again").predict_proba(pairs), again.predict_proba(pairs)
    )
    assert again.score(*field[0]) > 0.9


@pytest.mark.parametrize("name", ["places", "scale", "languages", "detector.kernel.vectors"])
def test_a_damaged_correction_is_refused(adapted, tmp_path, name):
    adapted.save(folder := tmp_path / "model")
    arrays, description = (
        load_file(folder / "weights.safetensors"),
        json.loads((folder / "model.json").read_text()),
    )
    save_file(
        arrays | {f"correction.0.{name}": arrays[f"correction.0.{name}"][:-1]}, folder / "weights.safetensors"
    )
    (folder / "model.json").write_text(json.dumps(description | {"checksums": {}}))
    with pytest.raises(ParaphraseError, match="damaged"):
        paraphrase.load(folder)


@pytest.mark.parametrize("name", ["model-v1", "cross-encoder-v1"])
def test_a_model_of_format_1_is_adapted(name, labelled, tmp_path):
    model = ParaphraseClassifier(start_from=STORED / name).fit(*labelled)
    model.save(tmp_path / "model")
    assert model.score(*labelled) > paraphrase.load(STORED / name).score(*labelled)
    assert np.array_equal(
        paraphrase.load(tmp_path / "model").predict(labelled[0]), model.predict(labelled[0])
    )


def test_three_classes_are_learned_from_a_model_of_two(labelled):
    two = ParaphraseClassifier("bleu", classes=2).fit(*labelled)
    three = ParaphraseClassifier(start_from=two).fit(*labelled)
    assert set(three.predict(labelled[0])) == set(labelled[1]) and three.score(*labelled) > 0.65
    assert not two.judge_.corrections


def test_find_and_a_collection_use_the_stored_threshold(field, tmp_path):
    model = ParaphraseClassifier(start_from="fast", recall=0.99).fit(*field[0])
    model.save(tmp_path / "model")
    assert paraphrase.load(tmp_path / "model").threshold_ == model.threshold_ != 0.5 == model.threshold
    texts = sorted({text for pair in field[1][0] for text in pair})
    expected = paraphrase.find(texts, model=model, threshold=model.threshold_).matches
    assert expected != paraphrase.find(texts, model=model, threshold=0.5).matches
    for same in model, tmp_path / "model", paraphrase.load(tmp_path / "model"):
        assert paraphrase.find(texts, model=same).matches == expected
    collection = paraphrase.Collection(tmp_path / "faq", model=tmp_path / "model")
    collection.add(texts[1:])
    ((match,),) = collection.match(texts[:1], top=1)
    assert match.probability == model.predict_proba([(texts[0], match.text)])[0, 1]


def test_adapting_imports_no_torch(write_labelled, field, tmp_path):
    script = (
        "import sys, paraphrase.cli as cli; cli.main(standalone_mode=False); sys.exit('torch' in sys.modules)"
    )
    arguments = [
        "train",
        write_labelled(*field[1]),
        "--from",
        STORED / "cross-encoder-v1",
        "-o",
        tmp_path / "model",
    ]
    subprocess.run([sys.executable, "-c", script, *arguments], check=True)
    assert paraphrase.load(tmp_path / "model").judge_.corrections


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"start_from": "fast", "recipe": "bleu"}, "not both"),
        ({"start_from": "fast", "precision": 0.9, "recall": 0.9}, "not both"),
        ({"start_from": "fast", "precision": 95}, "from 0 to 1"),
        ({"start_from": "fast", "tune": "alignment"}, "this model has none"),
        ({"start_from": ParaphraseClassifier()}, "a fitted classifier"),
        ({"tune": ["alignment"]}, "needs start_from"),
    ],
)
def test_senseless_settings_are_refused(field, settings, message):
    with pytest.raises(ParaphraseError, match=message):
        ParaphraseClassifier(**settings).fit(*field[0])
