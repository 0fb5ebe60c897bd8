import pickle
import shutil
from threading import Barrier, Thread

import numpy as np
import pytest

import paraphrase
from paraphrase import PairFeatures, ParaphraseClassifier, ParaphraseError
from paraphrase.encoders import text_encoder
from paraphrase.encoders.cache import CACHE
from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.features.neural.alignment import SHIPPED_HEAD, Alignment
from paraphrase.models.folder import SHIPPED
from paraphrase.networks.alignment import trained
from paraphrase.networks.alignment.settings import Schedule
from paraphrase.networks.targets import Targets
from tests.tiny_encoders import build_encoder

training = pytest.importorskip("paraphrase.networks.alignment.training", reason="needs the neural extra")

# Every pair has the same letters on both sides, so only their order tells the classes apart.
ORDERED = [
    " ".join(np.random.default_rng(seed).choice(list("abcdefghijklmnop"), 5, False)) for seed in range(80)
]
PAIRS = [(text, f"{other} z") for text in ORDERED for other in (text, text[::-1])]
LABELS = np.array([True, False] * len(ORDERED))


@pytest.fixture(scope="module")
def source(tiny_encoder):
    source = Alignment(str(tiny_encoder), batch_size=16)
    source.fit(PAIRS[:120], 3 * LABELS[:120], 0)
    return source


def test_it_learns_word_order(source):
    assert ((source.score(PAIRS[120:])[:, 0] > 0) == LABELS[120:]).mean() > 0.9


def test_the_graphs_give_what_torch_gives(source):
    import torch

    head = source.head()
    pairs = [("a", "b c d e f g"), *PAIRS[:3]]
    vectors = dict(head._encoder.each_text([text for pair in pairs for text in pair]))
    network = training.AlignmentNetwork(head.dimension).eval()
    network.load_state_dict({name: torch.tensor(part) for name, part in source.weights.items()})
    expected = network(*training.padded(pairs, vectors)).detach().numpy()
    scores = source.score(pairs)
    assert scores[:, :2] == pytest.approx(expected[:, :2], abs=0.03)
    assert scores[:, 2:5] == pytest.approx(1 / (1 + np.exp(-expected[:, 2:])), abs=0.01)


def test_a_head_of_the_first_releases_width_is_trained_further_and_scores(source):
    head, pairs = source.head(), PAIRS[:16]
    narrow = training.AlignmentNetwork(head.dimension, hidden=80).state_dict()
    start = {name: part.numpy() for name, part in narrow.items()}
    vectors = dict(head._encoder.each_text([text for pair in pairs for text in pair]))
    weights = training.train_further(start, pairs, Targets.of_grades(3 * LABELS[:16]), vectors, 0)
    assert {name: part.shape for name, part in weights.items()} == {
        n: part.shape for n, part in start.items()
    }
    before, after = (trained.TrainedHead(head.checkpoint, each).score(pairs) for each in (start, weights))
    assert np.isfinite(after).all() and not np.allclose(before, after)


def test_swapping_the_texts_swaps_only_the_coverage(source):
    there, back = source.score([("a b c", "a b c d e f"), ("a b c d e f", "a b c")])
    assert there == pytest.approx(back[[0, 1, 2, 4, 3, 5, 6]], abs=1e-4)
    assert there[3] != pytest.approx(there[4], abs=1e-4)


def test_its_search_vectors_are_the_encoders_own(source, tiny_encoder):
    plain = text_encoder.TextEncoder(find_checkpoint(str(tiny_encoder)))
    CACHE.clear()
    assert np.array_equal(source.head().sentence_vectors(ORDERED), plain.sentence_vectors(ORDERED))


def test_the_end_of_a_long_text_is_read(source):
    long = "a b c d " * 400
    assert source.score([(long, long + "e f")])[0, 5] != source.score([(long, long + "x y")])[0, 5]


def test_a_model_is_stored_and_find_encodes_each_text_once(tmp_path, monkeypatch):
    encoder = build_encoder(tmp_path / "encoder", "bert", seed=3)
    recipe = {
        "toolkits": ["alignment"],
        "settings": {"alignment": {"encoder": str(encoder), "batch_size": 8}},
        "held_out": 0.2,
        "classifier": "logistic-regression",
    }
    model = ParaphraseClassifier(recipe).fit(PAIRS, LABELS)
    scores = model.predict_proba(PAIRS)
    assert np.array_equal(pickle.loads(pickle.dumps(model)).predict_proba(PAIRS), scores)
    model.save(tmp_path / "model")
    trained._latest.clear()
    shutil.rmtree(encoder)
    CACHE.clear()
    monkeypatch.setattr(CACHE, "limit", 1)

    encoded, encode = [], text_encoder.TextEncoder._encode
    monkeypatch.setattr(
        text_encoder.TextEncoder, "_encode", lambda self, texts: encoded.extend(texts) or encode(self, texts)
    )
    texts = sorted({text for pair in PAIRS[:40] for text in pair})
    assert paraphrase.find(texts, model=tmp_path / "model").matches
    assert sorted(encoded) == texts
    assert np.array_equal(paraphrase.load(tmp_path / "model").predict_proba(PAIRS), scores)


def test_threads_that_meet_a_fresh_model_load_it_once(source, tmp_path, monkeypatch):
    source.save(tmp_path)
    (fresh := Alignment()).load(tmp_path)
    trained._latest.clear()
    CACHE.clear()
    loads, load, barrier = [], text_encoder.load_transformer, Barrier(8)
    monkeypatch.setattr(text_encoder, "load_transformer", lambda *a, **k: loads.append(1) or load(*a, **k))
    threads = [
        Thread(target=lambda at=at: (barrier.wait(), fresh.score(PAIRS[at : at + 1]))) for at in range(8)
    ]
    for step in (Thread.start, Thread.join):
        list(map(step, threads))
    assert len(loads) == 1


def test_a_stopped_run_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    random = np.random.default_rng(0)
    vectors = {text: random.normal(size=(7, 24)).astype(np.float16) for pair in PAIRS for text in pair}
    arguments = PAIRS, Targets.of_grades(3 * LABELS), vectors, Schedule(epochs=3, batch_size=40), 0
    monkeypatch.setattr(training, "_FEWEST_STEPS", 1)
    monkeypatch.setenv("PARAPHRASE_CACHE", str(tmp_path / "whole"))
    whole = training.train(*arguments)

    def stop(_):
        raise KeyboardInterrupt

    monkeypatch.setenv("PARAPHRASE_CACHE", str(tmp_path / "stopped"))
    with pytest.raises(KeyboardInterrupt):
        training.train(*arguments, stop)
    epochs = []
    resumed = training.train(*arguments, epochs.append)
    assert len(epochs) == 2 and all(np.array_equal(resumed[name], whole[name]) for name in whole)


def test_untrained_it_says_what_to_do():
    with pytest.raises(ParaphraseError, match="shipped = true"):
        Alignment().score(PAIRS[:1])


def test_the_shipped_head_is_a_toolkit_that_needs_no_labels(shipped):
    pairs = [("The dog bit the postman.", "The postman was bitten by the dog.")]
    ours = Alignment(shipped=True).score(pairs)
    assert np.array_equal(ours, shipped("small").judge_.features.toolkits["alignment"].score(pairs))
    features = PairFeatures(["alignment"], settings={"alignment": {"shipped": True}})
    assert np.array_equal(features.fit_transform(pairs), ours)


def test_a_saved_model_holds_its_own_copy_of_the_shipped_head(shipped, tmp_path):
    assert not list(SHIPPED.rglob("head.safetensors"))
    shipped("small").save(tmp_path / "mine")
    (copy,) = tmp_path.rglob("head.safetensors")
    assert copy.read_bytes() == (SHIPPED_HEAD / copy.name).read_bytes()
