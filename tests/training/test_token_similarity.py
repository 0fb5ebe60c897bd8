import numpy as np
import pytest

from paraphrase.search.duplicates.answers.faq import Faq
from paraphrase.search.duplicates.answers.in_memory import neighbours_in, shortlister_in
from paraphrase.search.retrieval.candidates import CandidateIndex
from paraphrase.search.retrieval.judged_pairs import JudgeOptions
from paraphrase.search.retrieval.token_similarity import VectorTuning, tuning_for


def test_training_and_searching_compute_the_same_measures(shipped):
    torch = pytest.importorskip("torch", reason="needs the neural extra")
    from training.resources.token_similarity import measures, padded

    texts = [
        "Where is my parcel?",
        "Track my order",
        "Order a new card",
        "My card is lost",
        "Where is my card?",
    ]
    encoding = JudgeOptions(shipped("small"), None, None, 1).encoding
    tuning, faq = (
        tuning_for(encoding.encoder.checkpoint.fingerprint),
        Faq([(at, at // 2 * 2, at) for at in range(4)]),
    )
    index = CandidateIndex(texts, encoding, with_signs=True)
    (near,) = neighbours_in(index, encoding, faq, [np.array([4])], 30)
    searched = shortlister_in(index, faq, tuning).shortlists(near)[1][4]
    embeddings = list(encoding.embeddings(texts, are_queries=True))
    trained = measures(
        padded(embeddings[4:]), padded(embeddings[:4]), 2, VectorTuning(*map(torch.tensor, tuning))
    )
    assert searched.measures[searched.answers.argsort(), :4] == pytest.approx(trained[0].numpy(), abs=1e-4)


def test_the_tuning_is_for_the_shipped_encoder_alone(shipped):
    encoder = JudgeOptions(shipped("small"), None, None, 1).encoding.encoder
    assert tuning_for(encoder.checkpoint.fingerprint).projection.shape == (encoder.dimension,) * 2
    assert tuning_for("0" * 64) is None
