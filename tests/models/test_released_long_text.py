import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase.models.folder import load_model
from paraphrase.models.scoring.released.long_text import aligned_passages

BEES = "Bees gather nectar from meadow flowers."
TRAMS = "Trams cross the river every ten minutes."
SNOW = "Heavy snow closed the mountain road."
OVEN = "Bake the loaf in a very hot oven."


def test_sentences_are_found_in_another_order():
    assert aligned_passages((f"{BEES} {TRAMS}", f"{TRAMS} {BEES}")) == [(BEES, BEES), (TRAMS, TRAMS)]


def test_a_joined_sentence_answers_both_of_its_parts():
    joined = "Bees gather nectar from meadow flowers, and trams cross the river every ten minutes."
    assert aligned_passages((f"{BEES} {TRAMS} {SNOW}", f"{joined} {SNOW}"))[0] == (f"{BEES} {TRAMS}", joined)


def test_replaced_sentences_answer_each_other():
    assert aligned_passages((f"{BEES} {SNOW}", f"{BEES} {OVEN}")) == [(BEES, BEES), (SNOW, OVEN)]


texts = st.lists(
    st.sampled_from([BEES, TRAMS, SNOW, OVEN, "Да.", "Пчёлы собирают нектар с цветов.", "?!"]), min_size=1
)


@given(texts, texts)
def test_no_word_is_lost_and_no_passage_is_empty(first, second):
    pair = " ".join(first), " ".join(second)
    passages = aligned_passages(pair)
    assert all(all(passage) for passage in passages)
    for side, text in enumerate(pair):
        assert sorted(" ".join(passage[side] for passage in passages).split()) == sorted(text.split())


def test_memory_does_not_grow_with_the_square_of_the_sentences():
    aligned_passages((f"{BEES} {SNOW}", f"{SNOW} {BEES}"))  # Loads the word lists.
    tracemalloc.start()
    passages = aligned_passages((f"{SNOW} " * 2000 + BEES, f"{BEES} " + f"{SNOW} " * 2000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (BEES, BEES) in passages
    assert peak < 2000 * 2000 * 8  # One matrix of every sentence against every other.


def test_a_model_of_an_earlier_preparation_weighs_its_passages_as_it_did():
    judge = load_model(Path(__file__).with_name("model-v1")).judge
    shared, passage = " ".join([BEES, TRAMS] * 6), (SNOW, "The mountain road was shut by heavy snow.")
    whole, alone = judge.score([tuple(f"{shared} {text}" for text in passage), passage]).probability
    share = len("".join(passage)) / (len("".join(passage)) + 12 * len(BEES + TRAMS))
    assert whole == pytest.approx(0.75 * alone + 0.25 * (share * alone + 1 - share), abs=0.002)
