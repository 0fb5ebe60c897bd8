import json
import pickle
import shutil

import numpy as np
import pytest

import paraphrase
from paraphrase import ParaphraseClassifier, ParaphraseError
from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.shortcuts import Shortcuts
from paraphrase.features.neural.cross_encoder import CrossEncoder
from paraphrase.models.folder import SHIPPED
from paraphrase.networks.cross_encoder.tuned import ENGLISH_ENCODER, SHORTCUTS, TunedEncoder, Tuning
from tests.tiny_encoders import build_encoder

training = pytest.importorskip("paraphrase.networks.cross_encoder.training", reason="needs the neural extra")

PAIRS = [(f"{word} {number}", f"b {number}") for number in range(40) for word in ("aaa", "zzz")]
GRADES = np.array([3, 0] * 40)
TUNING = {"epochs": 6, "rank": 4, "learning_rate": 0.01, "batch_size": 8}


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("PARAPHRASE_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="module")
def inference_encoder(tmp_path_factory):
    labels = ["contradiction", "entailment", "neutral"]
    return build_encoder(tmp_path_factory.mktemp("deberta"), "deberta-v2", labels)


def test_untuned_it_gives_the_encoders_own_entailment(inference_encoder):
    import torch
    from transformers import AutoModelForSequenceClassification

    checkpoint, pair = find_checkpoint(str(inference_encoder)), ("a cat", "the dog")
    tokens = torch.tensor([checkpoint.tokenizer.encode(*order).ids for order in (pair, pair[::-1])])
    expected = AutoModelForSequenceClassification.from_pretrained(inference_encoder)(tokens).logits.softmax(1)
    weights = training.tune(checkpoint, PAIRS, GRADES, Tuning(epochs=0), 0).weights
    scores = TunedEncoder(checkpoint, weights, quantised=False).score([pair])[0]
    assert scores[2:5] == pytest.approx([*expected[:, 1].tolist(), expected[:, 0].mean().item()], abs=2e-3)


@pytest.mark.parametrize("model_type", ["bert", "electra"])
def test_a_tuned_model_learns_and_is_stored_with_its_encoder(tmp_path, model_type):
    encoder = build_encoder(tmp_path / "encoder", model_type)
    settings = {"cross-encoder": {"encoder": str(encoder), **TUNING}}
    recipe = {
        "toolkits": ["cross-encoder"],
        "settings": settings,
        "held_out": 0.2,
        "classifier": "logistic-regression",
    }
    model = ParaphraseClassifier(recipe).fit(PAIRS, GRADES > 0)
    scores = model.predict_proba(PAIRS)
    assert model.score(PAIRS, GRADES > 0) > 0.95
    assert np.array_equal(pickle.loads(pickle.dumps(model)).predict_proba(PAIRS), scores)

    model.save(tmp_path / "model")
    shutil.rmtree(encoder)
    assert np.array_equal(paraphrase.load(tmp_path / "model").predict_proba(PAIRS), scores)
    assert str(tmp_path) not in (tmp_path / "model" / "model.json").read_text()

    (copy,) = (tmp_path / "model").rglob("model.safetensors")
    build_encoder(copy.parent, model_type, seed=1)
    with pytest.raises(ParaphraseError, match="not those that the model was trained on"):
        paraphrase.load(tmp_path / "model").predict(PAIRS)


def test_a_tuning_goes_on_from_earlier_weights(tiny_encoder):
    checkpoint = find_checkpoint(str(tiny_encoder))
    first = training.tune(checkpoint, PAIRS, GRADES, Tuning(epochs=1), 0).weights
    second = training.tune(checkpoint, PAIRS, GRADES, Tuning(epochs=0), 1, start=first).weights
    assert second.keys() == first.keys() and all(np.array_equal(second[name], first[name]) for name in first)


def test_shared_layers_keep_the_symmetry_and_give_the_upper_ones_both_orders(inference_encoder, monkeypatch):
    checkpoint, pair = find_checkpoint(str(inference_encoder)), ("a cat", "the big dog")
    weights = training.tune(checkpoint, PAIRS, GRADES, Tuning(epochs=0), 0).weights
    monkeypatch.setitem(SHORTCUTS, "", Shortcuts(shared_layers=1, one_scale=True))
    tuned = TunedEncoder(checkpoint, weights)
    there, back = tuned.score([pair, pair[::-1]])
    assert there == pytest.approx(back[[0, 1, 3, 2, 4, 5, 6]], abs=1e-6) and there[2] != there[3]

    read, network = [], tuned._network
    tuned._network = lambda tokens, *rest: read.append(tokens[0][rest[1]]) or network(tokens, *rest)
    tuned.score([pair])
    assert read[0].tolist() == [checkpoint.tokenizer.encode(*order).ids for order in (pair, pair[::-1])]


def test_one_order_reads_the_longer_text_first_whichever_way_the_pair_came(tiny_encoder, tmp_path):
    source = CrossEncoder(str(tiny_encoder), epochs=1, one_order=True)
    source.fit(PAIRS, GRADES, 0)
    source.save(tmp_path)
    (loaded := CrossEncoder()).load(tmp_path)
    there, back = loaded.score([("the big dog", "a cat"), ("a cat", "the big dog")])
    assert np.array_equal(there, back[[0, 1, 3, 2, 4, 5, 6]]) and there[2] > there[3] == 0
    assert np.array_equal(there, source.score([("the big dog", "a cat")])[0])


def test_a_folder_keeps_its_shortcuts_and_one_without_them_gets_those_first_released(tmp_path, monkeypatch):
    monkeypatch.setitem(SHORTCUTS, ENGLISH_ENCODER, Shortcuts(shared_layers=9))
    folder = shutil.copytree(SHIPPED / "default" / "sources" / "cross-encoder", tmp_path / "source")
    records = json.loads((folder / "encoders.json").read_text())

    def loaded_with(shortcuts):
        english = {key: records["english"][key] for key in ("name", "revision", "fingerprint")} | shortcuts
        (folder / "encoders.json").write_text(json.dumps({"english": english}))
        (source := CrossEncoder()).load(folder)
        return source._stored["english"][0]["shortcuts"]

    assert loaded_with({"shortcuts": {"shared_layers": 2}}) == Shortcuts(shared_layers=2)
    assert loaded_with({}) == Shortcuts(shared_layers=4, one_scale=True)


def test_a_short_foreign_phrase_goes_to_the_multilingual_encoder(inference_encoder, tiny_encoder, tmp_path):
    source, foreign = (
        CrossEncoder(str(inference_encoder), str(tiny_encoder), epochs=0),
        [("guten tag", "hello")],
    )
    source.fit([*PAIRS, ("да", "нет")], np.append(GRADES, 0), 0)
    assert np.array_equal(source.score(foreign), source.tuned["multilingual"].score(foreign))
    source.save(tmp_path)
    records = json.loads((tmp_path / "encoders.json").read_text())
    del records["routing"]
    (tmp_path / "encoders.json").write_text(json.dumps(records))
    (earlier := CrossEncoder()).load(tmp_path)
    assert np.array_equal(earlier.score(foreign), source.tuned["english"].score(foreign))


def test_frozen_layers_get_no_adapters(tiny_encoder):
    checkpoint = find_checkpoint(str(tiny_encoder))
    whole, upper = (
        training.tune(checkpoint, PAIRS, GRADES, Tuning(epochs=1, frozen_layers=frozen), 0).weights
        for frozen in (0, 1)
    )
    assert upper.keys() == {name for name in whole if ".0." not in name} != whole.keys()
    assert all(part.any() for name, part in upper.items() if name.endswith(".up"))


def test_each_pair_goes_to_the_encoder_of_its_language(inference_encoder, tiny_encoder):
    source = CrossEncoder(str(inference_encoder), str(tiny_encoder), epochs=1)
    russian = [(f"да {first}", second) for first, second in PAIRS]
    source.fit(PAIRS + russian, np.tile(GRADES, 2), 0)
    expected = [
        source.tuned["english"].score(PAIRS[:1])[0],
        source.tuned["multilingual"].score(russian[:1])[0],
    ]
    assert np.array_equal(source.score([PAIRS[0], russian[0]]), expected)
    assert source.score([russian[0][::-1]])[0] == pytest.approx(expected[1][[0, 1, 3, 2, 4, 5, 6]])


def test_the_end_of_a_pair_past_the_window_is_read(tiny_encoder):
    source = CrossEncoder(str(tiny_encoder), **TUNING)
    source.fit(PAIRS, GRADES, 0)
    read = []
    tuned = source.tuned["multilingual"]
    network = tuned._network
    tuned._network = lambda tokens, segments: read.extend(tokens[0].tolist()) or network(tokens, segments)
    source.score([("a " * 900 + "я", "b " * 700)])
    letters = [tuned.checkpoint.tokenizer.token_to_id(letter) for letter in "abя"]
    assert [read.count(letter) for letter in letters] == [900, 700, 1]


def test_a_stopped_run_goes_on_to_the_same_weights(tiny_encoder, monkeypatch):
    checkpoint, steps, loss = find_checkpoint(str(tiny_encoder)), [], training._Model.loss
    whole = training.tune(checkpoint, PAIRS, GRADES, Tuning(epochs=2), 0).weights
    shutil.rmtree(paraphrase.storage.cache_folder() / "training")

    def stop_once(*arguments, **keywords):
        steps.append(None)
        if len(steps) == 7:
            raise KeyboardInterrupt
        return loss(*arguments, **keywords)

    monkeypatch.setattr(training, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(training._Model, "loss", stop_once)
    with pytest.raises(KeyboardInterrupt):
        training.tune(checkpoint, PAIRS, GRADES, Tuning(epochs=2), 0)
    resumed = training.tune(checkpoint, PAIRS, GRADES, Tuning(epochs=2), 0).weights
    assert len(steps) == 11
    assert all(np.array_equal(resumed[name], whole[name]) for name in whole)


def test_eight_bit_products_follow_the_float_ones_in_both_directions(monkeypatch):
    import torch

    from paraphrase.networks.cross_encoder import frozen

    monkeypatch.setattr(frozen, "has_bfloat16", lambda device: False)
    monkeypatch.setattr(frozen, "gains_from_eight_bits", lambda: True)
    torch.manual_seed(0)
    module, rows = torch.nn.Linear(48, 80).requires_grad_(False), torch.randn(5, 48, requires_grad=True)
    # Tokens' gradients differ in size by many orders, and the small ones must survive.
    upstream = torch.randn(5, 80) * torch.logspace(-8, 0, 5)[:, None]
    outputs = [product(rows) for product in (frozen.frozen_map(module), module)]
    gradients = [torch.autograd.grad(output, rows, upstream)[0] for output in outputs]
    for ours, exact in (outputs, gradients):
        assert ((ours - exact).norm(dim=1) < 0.03 * exact.norm(dim=1)).all()
