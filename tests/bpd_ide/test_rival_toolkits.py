import json
import pickle
import subprocess
import sys

import numpy as np
import pytest

import paraphrase
from paraphrase import ParaphraseClassifier, errors
from paraphrase.errors import ParaphraseError
from paraphrase.features.registry import make_toolkit
from paraphrase.models.recipe import as_recipe
from paraphrase.networks.bpd_ide import training
from paraphrase.networks.rivals.registry import RIVALS
from tests.conftest import EXAMPLES

QUICK = {"embedding": "one-hot", "hidden_size": 4, "epochs": 1}
TOPICS = ["cat", "dog", "man", "woman"], ["city", "river", "house", "road"]
ODD_PAIRS = [("", ""), ("", "cat"), ("cat", "dog"), ("Мэр не арестован", "?!"), ("cat dog " * 300, "dog")]


@pytest.fixture(scope="module")
def topics():
    """Pairs of random texts, and whether they share a topic. Either text alone tells that in two of three.

    With even topics, a network that only joins the two vectors starts at a saddle, and may stay there.
    """
    random = np.random.default_rng(0)
    sides = random.choice([0, 0, 1], size=(300, 2))
    pairs = [
        tuple(" ".join(random.choice(TOPICS[side], random.integers(1, 4))) for side in two) for two in sides
    ]
    return pairs, (sides[:, 0] == sides[:, 1]).astype(int)


def fitted(name, data, seed=0, **settings):
    source = make_toolkit(name, QUICK | settings)
    source.fit(*data, seed)
    return source


@pytest.mark.parametrize("name", RIVALS)
def test_learns_to_tell_unseen_pairs_of_one_topic(name, topics):
    pairs, labels = topics
    source = fitted(
        name, (pairs[:240], labels[:240]), hidden_size=8, epochs=8, learning_rate=0.03, batch_size=32
    )
    assert ((source.score(pairs[240:])[:, 0] > 0) == labels[240:]).mean() >= 0.95


@pytest.mark.parametrize("name", RIVALS)
def test_a_score_is_the_same_alone_in_a_batch_pickled_and_stored(name, topics, tiny_encoder, tmp_path):
    source = fitted(name, topics, embedding="bert", encoder=str(tiny_encoder))
    pairs = topics[0][:6] + ODD_PAIRS
    scores = source.score(pairs).tolist()
    assert np.isfinite(scores).all() and len(np.unique(scores)) > 3
    assert [source.score([pair]).tolist()[0] for pair in pairs] == scores
    assert source.score([]).shape == (0, 1)
    assert pickle.loads(pickle.dumps(source)).score(pairs).tolist() == scores
    source.save(tmp_path)
    loaded = make_toolkit(name, {"encoder": "no/such", "hidden_size": 9})
    loaded.load(tmp_path)
    assert loaded.score(pairs).tolist() == scores


@pytest.mark.parametrize("name", RIVALS)
def test_two_odd_pairs_are_enough_to_fit(name):
    source = fitted(name, ([("cat dog " * 100, "cat"), ("dog", "")], np.array([1, 0])))
    assert np.isfinite(source.score(ODD_PAIRS[:4])).all()


@pytest.mark.parametrize("name", RIVALS)
def test_the_recipe_makes_a_model_that_loads_again(name, topics, tmp_path):
    recipe = as_recipe(name)
    assert recipe.toolkits == [name]
    model = ParaphraseClassifier(recipe=vars(recipe) | {"settings": {name: QUICK}}).fit(*topics)
    model.save(folder := tmp_path / "model")
    assert {path.suffix for path in folder.rglob("*.*")} == {".json", ".safetensors"}
    pairs = topics[0][:9]
    assert paraphrase.load(folder).predict_proba(pairs).tolist() == model.predict_proba(pairs).tolist()


def test_the_commands_set_rivals_side_by_side(run, tmp_path):
    settings = "".join(f'[settings.{name}]\nembedding = "one-hot"\nepochs = 1\n' for name in ("rnn", "cete"))
    (recipe := tmp_path / "two.toml").write_text(f'toolkits = ["rnn", "cete"]\nheld_out = 0.3\n{settings}')
    data = EXAMPLES / "labelled.tsv", "--recipe", recipe, "--cv", 2, "--classes", 2
    assert [row["name"] for row in run("evaluate", *data).rows] == ["two"]
    names = " ".join(row["name"] for row in run("ablate", *data).rows)
    assert "rnn" in names and "cete" in names


def test_an_interrupted_run_goes_on_and_serves_no_other_rival(topics, monkeypatch):
    def scores(name):
        return fitted(name, topics, epochs=2).score(topics[0]).tolist()

    expected, batches, epochs = scores("cete"), training._batches, []

    def interrupted(*arguments):
        epochs.append(1)
        if len(epochs) == 2:
            raise KeyboardInterrupt
        return batches(*arguments)

    monkeypatch.setattr(training, "_batches", interrupted)
    with pytest.raises(KeyboardInterrupt):
        scores("cete")
    assert scores("rnn") != expected and len(epochs) == 4
    assert scores("cete") == expected and len(epochs) == 5


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rival": "cete"}, "those of 'cete'"),
        ({"hidden_size": 5}, "has the shape"),
        ({"hidden_size": 10**9}, "from 1 to 1024"),
        ({"embedding": None}, "TypeError"),
    ],
)
def test_damaged_files_are_refused_in_one_line(topics, tmp_path, change, cause):
    fitted("rnn", topics).save(tmp_path)
    file = tmp_path / "network.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    with pytest.raises(ParaphraseError, match=f"expected the files of the network rnn .*{cause}"):
        make_toolkit("rnn", {}).load(tmp_path)


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"epochs": 0}, "rival network's epochs: expected"), ({"optimiser": "de"}, "toolkit cete.*'optimiser'")],
)
def test_refuses_bad_settings_and_those_of_bpd_ide_alone(settings, message):
    with pytest.raises(ParaphraseError, match=message):
        make_toolkit("cete", settings)


def test_needs_fitting():
    with pytest.raises(ParaphraseError, match="sts-am learns from labels"):
        make_toolkit("sts-am", {}).score([("a", "b")])


def test_without_torch_fitting_and_loading_name_the_extra(topics, tmp_path, monkeypatch):
    model = ParaphraseClassifier(recipe={"toolkits": ["rnn"], "held_out": 0.2, "settings": {"rnn": QUICK}})
    model.fit(*topics).save(tmp_path / "model")
    monkeypatch.setattr(errors, "find_spec", lambda module: None)
    for attempt in (lambda: model.fit(*topics), lambda: paraphrase.load(tmp_path / "model")):
        with pytest.raises(ParaphraseError, match=r'rnn needs the "neural" extra: run pip install'):
            attempt()


def test_naming_a_rival_imports_no_torch():
    code = """import sys, paraphrase.features.registry as toolkits
toolkits.make_toolkit("cete", {})
print("torch" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
