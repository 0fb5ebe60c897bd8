import numpy as np
import pytest
from sklearn.metrics.pairwise import cosine_similarity

from paraphrase.encoders.text_encoder import text_encoder
from paraphrase.features.neural.bertscore import BertScore


@pytest.mark.parametrize("first", ["a cat sat", "long " * 200])
def test_each_token_takes_its_best_match(tiny_encoder, first):
    source, pair = BertScore(str(tiny_encoder)), (first, "the dog")
    cosines = cosine_similarity(
        *(tokens[1:-1] for tokens in text_encoder(source.checkpoint()).token_vectors(pair))
    )
    expected = []
    for best in (np.sort(cosines.max(axis=1)), np.sort(cosines.max(axis=0))):
        expected += [best.mean(), best[: len(best) // 4].mean(), len(best) - best.sum()]
    assert source.score([pair])[0] == pytest.approx(expected, rel=1e-4)


def test_a_text_matches_itself_and_an_empty_one_gives_numbers(tiny_encoder):
    same, empty = BertScore(str(tiny_encoder)).score([("a cat", "a cat"), ("", "a cat")])
    assert same == pytest.approx([1, 1, 0] * 2, abs=1e-5)
    assert np.isfinite(empty).all()
