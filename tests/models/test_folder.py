import json
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

import paraphrase
from paraphrase import ParaphraseClassifier, ParaphraseError
from paraphrase.models.recipe import as_recipe

STORED = Path(__file__).with_name("model-v1")
PAIRS = [("Суд арестовал мэра", "Мэр арестован"), ("The train was late.", "The bus left early.")]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(STORED, tmp_path / "model")


def edit(folder, **changes):
    path = folder / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_format_1_keeps_its_scores():
    when_stored = [[0.24242, 0.05731, 0.70027], [0.00838, 0.9441, 0.04752]]
    assert paraphrase.load(STORED).predict_proba(PAIRS) == pytest.approx(np.array(when_stored), abs=1e-4)


def test_format_2_keeps_its_scores_and_threshold():
    model = paraphrase.load(STORED.with_name("adapted-v2"))
    when_stored = [[0.20809, 0.00422, 0.78769], [0.00016, 0.99804, 0.0018]]
    assert model.predict_proba(PAIRS) == pytest.approx(np.array(when_stored), abs=1e-4)
    assert model.threshold == 0.901198


def test_a_cross_encoder_of_format_1_keeps_its_scores():
    """Its pairs are read as they were then: no notation is respelt, no stress mark or greeting dropped."""
    pairs = [
        ("The talk starts at 3 p.m.", "The talk starts at 15:00."),
        ("Суд арестовал мэ\u0301ра", "Мэр арестован судом"),
        ("She plays the cello.", "The soup needs salt."),
        ("Hello team! It is lost. Thanks.", "Hello team! It is late. Thanks."),
    ]
    when_stored = [
        [0.97147, 0.00641, 0.02212],
        [0.37355, 0.44307, 0.18338],
        [0.73414, 0.26586, 0.0],
        [0.51648, 0.00008, 0.48344],
    ]
    model = paraphrase.load(STORED.with_name("cross-encoder-v1"))
    assert model.predict_proba(pairs) == pytest.approx(np.array(when_stored), abs=1e-3)


@pytest.mark.parametrize("file", ["weights.safetensors", "sources/cross-encoder/multilingual.safetensors"])
def test_zeros_inside_a_new_folder_are_noticed(tmp_path, file):
    paraphrase.load(STORED.with_name("cross-encoder-v1")).save(tmp_path / "model")
    paraphrase.load(tmp_path / "model")
    content = (tmp_path / "model" / file).read_bytes()
    (tmp_path / "model" / file).write_bytes(content[:-200] + bytes(100) + content[-100:])
    with pytest.raises(ParaphraseError, match=f"damaged: {file}"):
        paraphrase.load(tmp_path / "model")


def test_saving_replaces_a_model_and_nothing_else(folder, tmp_path):
    model = paraphrase.load(folder)
    model.save(folder)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["model", "model.json", "weights.safetensors"]
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(ParaphraseError, match="other than a model"):
        model.save(folder)
    assert (folder / "notes.txt").read_text() == "mine"


def test_a_newer_format_asks_for_an_upgrade(folder):
    edit(folder, format=3)
    with pytest.raises(ParaphraseError, match="upgrade"):
        paraphrase.load(folder)


@pytest.mark.parametrize("engine", ["libre", "memory:table", "marian:somewhere"])
def test_a_model_alone_starts_no_engine(folder, engine):
    edit(folder, engines=[engine])
    with pytest.raises(ParaphraseError, match="name a translator for each"):
        paraphrase.load(folder)
    assert np.array_equal(
        paraphrase.load(folder, translators=["gloss"]).predict_proba(PAIRS),
        paraphrase.load(STORED).predict_proba(PAIRS),
    )


def test_a_link_out_of_the_folder_is_refused(folder, tmp_path):
    (folder / "weights.safetensors").rename(tmp_path / "outside")
    (folder / "weights.safetensors").symlink_to(tmp_path / "outside")
    with pytest.raises(ParaphraseError, match="leaves its folder"):
        paraphrase.load(folder)


def damaged_description(description, chance):
    target = chance.choice([description, description["recipe"]])
    target[chance.choice(sorted(target))] = chance.choice(
        [None, -1, 1e308, "x", [], [[]], ["x"], {}, {"x": 1}]
    )


def damaged_arrays(arrays, chance):
    name = chance.choice(sorted(arrays))
    array = arrays[name].copy()
    array.flat[chance.randrange(array.size)] = chance.choice([0, 1, 10**6])
    arrays[name] = chance.choice(
        [array, array[:-1], array[:0], array[None], array.astype(np.float32), -array]
    )


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(200))
def test_a_damaged_model_is_refused_or_gives_probabilities(folder, seed):
    chance = random.Random(seed)
    description, arrays = (
        json.loads((folder / "model.json").read_text()),
        load_file(folder / "weights.safetensors"),
    )
    damaged_arrays(arrays, chance) if seed % 2 else damaged_description(description, chance)
    edit(folder, **description)
    save_file(arrays, folder / "weights.safetensors")
    if seed % 10 == 0:
        victim = chance.choice(sorted(folder.iterdir()))
        victim.write_bytes(victim.read_bytes()[: chance.randrange(300)])
    try:
        model = paraphrase.load(folder)
    except ParaphraseError as error:
        assert str(folder) in str(error)
    else:
        assert model.predict_proba(PAIRS).sum(axis=1) == pytest.approx([1, 1])


def test_a_recipe_file_chooses_columns_and_classifier(tmp_path, labelled):
    path = tmp_path / "mine.toml"
    path.write_text('toolkits = ["bleu", "difflib"]\ncolumns = ["bleu.smooth2_*"]\nclassifier = "svm"\n')
    judge = ParaphraseClassifier(path).fit(*labelled).judge_
    assert (judge.recipe.name, judge.detector.places.tolist()) == ("mine", [4, 5, 6, 7])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('toolkits = ["bleu"', "mine.toml"),
        ('toolkits = "bleu"', "toolkits: expected list"),
        ('toolkits = ["os:system"]', "unknown toolkit"),
        ('toolkits = ["bleu"]\ntranslators = ["google"]', "unknown key 'translators'"),
        ('toolkits = ["bleu"]\nclassifier = "os.system"', "classifier: expected one of"),
        ('toolkits = ["cosine"]\nsettings.cosine.encoder = "../elsewhere"', "outside the recipe's folder"),
        ('toolkits = ["bleu"]\ncostly_toolkits = ["bleu"]', "leave lexical"),
    ],
)
def test_a_bad_recipe_is_named(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(ParaphraseError, match=message):
        as_recipe(tmp_path / "mine.toml")
