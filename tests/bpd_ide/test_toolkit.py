import json
import pickle
import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from paraphrase.encoders import text_encoder as encoders
from paraphrase.encoders.cache import CACHE
from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.errors import ParaphraseError
from paraphrase.features.neural.bpd_ide import BPDIDEToolkit
from paraphrase.features.neural.cosine import Cosine
from paraphrase.features.registry import make_toolkit
from tests.conftest import needs_gensim

SCORE = """
import json, pathlib, sys
from paraphrase.features.neural.bpd_ide import BPDIDEToolkit
source = BPDIDEToolkit(encoder="no/such")
source.load(pathlib.Path(sys.argv[1]))
print(json.dumps([source.score([("cat dog", "river")]).tolist(), [*{"torch", "sklearn"} & {*sys.modules}]]))
"""


@pytest.fixture
def on_encoder(quick, tiny_encoder):
    return quick | {"embedding": "bert", "encoder": str(tiny_encoder), "epochs": 1}


@pytest.fixture
def encoded(monkeypatch):
    """Every text that goes through an encoder, from an empty memory."""
    texts, encode = [], encoders.TextEncoder._encode
    CACHE.clear()
    monkeypatch.setattr(
        encoders.TextEncoder, "_encode", lambda self, new: texts.extend(new) or encode(self, new)
    )
    return texts


def saved(settings, copies, folder):
    source = make_toolkit("bpd-ide", settings)
    source.fit(*copies, seed=0)
    folder.mkdir()
    source.save(folder)
    return source


def test_a_stored_source_scores_the_same_without_torch_or_sklearn(on_encoder, copies, tmp_path):
    source = saved(on_encoder | {"form": "paper"}, copies, tmp_path / "model")
    output = subprocess.run(
        [sys.executable, "-c", SCORE, tmp_path / "model"], capture_output=True, check=True
    )
    assert json.loads(output.stdout) == [source.score([("cat dog", "river")]).tolist(), []]


@needs_gensim
def test_vectors_from_a_file_are_stored_in_the_folder(quick, copies, tmp_path):
    (file := tmp_path / "vectors.txt").write_text("cat 1 0\ndog 0 1\nunseen 2 2\n")
    settings = quick | {"embedding": "glove", "vectors_file": str(file)}
    source, loaded = saved(settings, copies, tmp_path / "model"), BPDIDEToolkit(**settings)
    file.unlink()
    loaded.load(tmp_path / "model")
    pairs = [("cat", "unseen"), ("cat", "unknown")]
    assert loaded.score(pairs).tolist() == source.score(pairs).tolist()
    assert len(np.unique(loaded.score(pairs))) == 2


def rewrite(name, change):
    def damage(folder):
        weights = load_file(folder / "network.safetensors")
        save_file(weights | {name: change(weights[name])}, folder / "network.safetensors")

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        lambda folder: (folder / "network.json").write_text("[]"),
        lambda folder: (folder / "network.safetensors").write_bytes(b"cut"),
        lambda folder: (folder / "embedding.safetensors").unlink(),
        rewrite("hidden.bias", lambda part: part[:-1]),
        rewrite("output.bias", lambda part: part * np.nan),
    ],
)
def test_damaged_files_are_refused_in_one_line(quick, copies, tmp_path, damage):
    saved(quick | {"optimiser": "random", "epochs": 1}, copies, tmp_path / "model")
    damage(tmp_path / "model")
    with pytest.raises(ParaphraseError, match="expected the files of a BPD-IDE network"):
        BPDIDEToolkit().load(tmp_path / "model")


def test_needs_fitting_and_both_classes():
    with pytest.raises(ParaphraseError, match="fit it"):
        BPDIDEToolkit().score([("a", "b")])
    with pytest.raises(ParaphraseError, match="both"):
        BPDIDEToolkit().fit([("a", "b"), ("c", "d")], np.array([1, 2]), 0)


def test_folds_and_the_cosine_encode_each_text_once(on_encoder, copies, encoded, monkeypatch):
    monkeypatch.setattr(encoders, "_BYTES_REMEMBERED", 1)
    CACHE.limit = 1
    pairs, labels = copies
    for learned, scored in [(slice(120), slice(120, None)), (slice(120, None), slice(120))]:
        source = BPDIDEToolkit(**on_encoder)
        source.fit(pairs[learned], labels[learned], 0)
        source.score(pairs[scored])
    Cosine(on_encoder["encoder"]).score(pairs)
    assert sorted(encoded) == sorted({text for pair in pairs for text in pair})


def test_the_encoder_forgets_the_text_unused_for_longest(tiny_encoder, encoded, monkeypatch):
    monkeypatch.setattr(encoders, "_BYTES_REMEMBERED", 1)
    encoder = encoders.text_encoder(find_checkpoint(str(tiny_encoder)))
    (cat,) = encoder.token_vectors(["cat"])
    monkeypatch.setattr(CACHE, "limit", 2.4 * (cat.nbytes + 300))
    for text in ("dog", "cat", "man", "cat", "dog"):
        encoder.token_vectors([text])
    assert encoded == ["cat", "dog", "man", "dog"]
    assert not cat.flags.writeable
    assert len(stored := pickle.dumps(encoder)) < 1000
    assert pickle.loads(stored).token_vectors(["cat"])[0].tolist() == cat.tolist()
