import numpy as np
import pytest

from paraphrase import ParaphraseError
from paraphrase.encoders.architectures import ARCHITECTURES
from paraphrase.encoders.cache import CACHE
from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.shortcuts import Shortcuts
from paraphrase.encoders.text_encoder import TextEncoder
from paraphrase.encoders.transformer import load_transformer, torch_encoder
from tests.tiny_encoders import build_encoder


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("PARAPHRASE_CACHE", str(tmp_path / "cache"))


@pytest.mark.parametrize("model_type", ARCHITECTURES)
def test_the_graph_gives_what_transformers_gives(tmp_path, model_type):
    checkpoint = find_checkpoint(str(build_encoder(tmp_path / "encoder", model_type, ["no", "yes"])))
    import torch

    for length in (1, 7, 90):  # DeBERTa's distances are bucketed from 16 on.
        tokens = np.random.default_rng(0).integers(4, 100, (3, length))
        expected = torch_encoder(checkpoint)(torch.from_numpy(tokens)).last_hidden_state.detach().numpy()
        for settings, rows, error in [
            ({"quantised": False}, expected, 1e-4),
            ({"quantised": False, "shortcuts": Shortcuts(first_token_only=True)}, expected[:, :1], 1e-4),
            ({"quantised": True}, expected, 0.25),
            ({"quantised": True, "shortcuts": Shortcuts(one_scale=True)}, expected, 0.25),
        ]:
            found = load_transformer(checkpoint, {}, **settings)(tokens, np.zeros_like(tokens))
            assert found.shape == rows.shape and np.abs(found - rows).max() < error


def test_shared_layers_run_once_and_the_rest_in_each_order(tmp_path):
    checkpoint = find_checkpoint(str(build_encoder(tmp_path / "encoder", "deberta-v2")))
    import torch

    tokens, orders = np.arange(10, 19)[None], np.array([range(9), [0, 5, 6, 7, 8, 1, 2, 3, 4]])
    encoder = torch_encoder(checkpoint)
    encoder.encoder.layer[1].register_forward_pre_hook(lambda _, inputs: (inputs[0][0][orders], *inputs[1:]))
    expected = encoder(torch.from_numpy(tokens[0][orders])).last_hidden_state.detach().numpy()
    network = load_transformer(checkpoint, {}, quantised=False, shortcuts=Shortcuts(shared_layers=1))
    assert np.abs(network(tokens, np.zeros_like(tokens), orders) - expected).max() < 1e-4


def test_a_text_has_the_same_vector_in_any_batch(tiny_encoder):
    texts = ["abc de", "xyz uv", "я", "q" * 5, "a long one " * 60]
    together = TextEncoder(find_checkpoint(str(tiny_encoder))).sentence_vectors(texts)
    CACHE.clear()
    alone = [TextEncoder(find_checkpoint(str(tiny_encoder))).sentence_vectors([text])[0] for text in texts]
    assert np.array_equal(together, alone)


def test_a_damaged_graph_in_the_cache_is_built_again(tiny_encoder, tmp_path):
    CACHE.clear()
    before = TextEncoder(find_checkpoint(str(tiny_encoder))).sentence_vectors(["abc"])
    damaged = [path.write_bytes(path.read_bytes()[:20]) for path in (tmp_path / "cache").rglob("*.onnx")]
    assert damaged
    CACHE.clear()
    assert np.array_equal(TextEncoder(find_checkpoint(str(tiny_encoder))).sentence_vectors(["abc"]), before)


def test_pickled_weights_are_not_loaded(tmp_path):
    folder = build_encoder(tmp_path / "encoder", "bert")
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(ParaphraseError, match="can run code"):
        find_checkpoint(str(folder))


@pytest.mark.parametrize("kind", ["float32", "float16", "bfloat16"])
def test_a_row_read_alone_is_that_of_the_whole_matrix(tmp_path, kind):
    folder = build_encoder(tmp_path / "encoder", "bert")
    import torch
    from safetensors.torch import load_file, save_file

    stored = load_file(folder / "model.safetensors")
    save_file({name: part.to(getattr(torch, kind)) for name, part in stored.items()}, folder / "new")
    (folder / "new").replace(folder / "model.safetensors")
    checkpoint, name = find_checkpoint(str(folder)), "embeddings.word_embeddings.weight"
    read, whole = checkpoint.row_reader(name), checkpoint.weight(name)
    assert np.array_equal([read(row) for row in range(len(whole))], whole)
    with pytest.raises(ParaphraseError, match="more tokens"):
        read(len(whole))
