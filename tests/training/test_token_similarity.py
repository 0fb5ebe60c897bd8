import numpy as np
import pytest

from paraphrase.search.retrieval.judged_pairs import JudgeOptions
from paraphrase.search.retrieval.token_similarity import (
    Tuning,
    signs_of,
    token_rows,
    token_similarities,
    tuning_for,
)


def test_training_and_searching_compute_the_same_similarity():
    torch = pytest.importorskip("torch", reason="needs the neural extra")
    from training.resources.token_similarity import similarities

    rng = np.random.default_rng(0)
    texts = [token_rows(rng.normal(1, size=(length, 32))) for length in (5, 7, 9)]
    tuning = Tuning(*(rng.normal(0, 0.1, shape).astype(np.float32) for shape in [(32, 32), 32]))
    padded = torch.tensor(np.array([np.pad(rows, [(0, 8 - len(rows)), (0, 0)]) for rows in texts]))
    trained = similarities(padded[:1], padded[1:], Tuning(*map(torch.tensor, tuning)))[0]
    searched = token_similarities(texts[0], [signs_of(rows) for rows in texts[1:]], tuning)
    assert searched == pytest.approx(trained.numpy(), abs=1e-5)


def test_the_tuning_is_for_the_shipped_encoder_alone(shipped):
    encoder = JudgeOptions(shipped("small"), None, None, 1).encoding.encoder
    assert tuning_for(encoder.checkpoint.fingerprint).projection.shape == (encoder.dimension,) * 2
    assert tuning_for("0" * 64) is None
