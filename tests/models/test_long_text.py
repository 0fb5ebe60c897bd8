import json
import tracemalloc
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control

from paraphrase.models.scoring.long_text.candidates import heaviest_chain
from paraphrase.models.scoring.long_text.passages import passages_of
from paraphrase.models.scoring.long_text.verdicts import with_margins

BEES = "Bees gather nectar from meadow flowers."
TRAMS = "Trams cross the river every ten minutes."
SNOW = "Heavy snow closed the mountain road."
OVEN = "Bake the loaf in a very hot oven."
JOINED = "Bees gather nectar from meadow flowers, and trams cross the river every ten minutes."
OPENING = (
    "The museum opened a new wing in the spring. Its glass roof was designed by a local architect. "
    "Visitors can now see the whole collection of maps. A cafe on the top floor looks over the harbour. "
    "The old entrance will be turned into a library for children."
)
REWORDED = (
    "In the spring the museum opened a new wing, whose glass roof a local architect designed. "
    "Visitors can now see the entire collection of maps. On the top floor, a cafe looks over the harbour. "
    "The old entrance will be turned into a children's library."
)


def places(first, second):
    found = passages_of((first, second))
    return sorted((list(each.group.first), list(each.group.second)) for each in found)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ([BEES, TRAMS, SNOW], [JOINED, SNOW], [([0, 1], [0]), ([2], [1])]),
        ([SNOW, JOINED], [SNOW, BEES, TRAMS], [([0], [0]), ([1], [1, 2])]),
        (
            [SNOW, BEES, TRAMS],
            [BEES, TRAMS, "The mountain road was shut by a heavy snowfall."],
            [([0], [2]), ([1], [0]), ([2], [1])],
        ),
        (
            [BEES, SNOW, TRAMS],
            ["Пчёлы собирают нектар с луговых цветов, а сильный снег закрыл горную дорогу.", TRAMS],
            [([0, 1], [0]), ([2], [1])],
        ),
        (
            ["The council met on Monday and approved the harbour budget.", "The mayor resigned."],
            ["The council met on Monday.", "It approved the harbour budget, and the mayor resigned."],
            [([0, 1], [0, 1])],
        ),
        (
            [BEES, "Bees also gather pollen for their young larvae.", SNOW],
            ["Bees collect nectar from the flowers of meadows.", SNOW],
            [([0], [0]), ([1], []), ([2], [1])],
        ),
    ],
    ids=["joined", "split", "moved", "translated", "a clause crosses a full stop", "dropped, on one topic"],
)
def test_sentences_find_their_partners(first, second, expected):
    assert places(first, second) == expected


def test_cells_that_change_places_are_not_taken_for_moves():
    found = places(["Adults", "10", "Children", "20", BEES], ["Adults", "20", "Children", "10", BEES])
    assert found == [([place], [place]) for place in range(5)]


sentences = st.lists(
    st.sampled_from([BEES, TRAMS, SNOW, OVEN, JOINED, "Да.", "Пчёлы собирают нектар с цветов.", "?!", "7"]),
    min_size=1,
)


@given(sentences, sentences)
def test_every_sentence_is_in_exactly_one_passage(first, second):
    found = places(first, second)
    for side, text in enumerate((first, second)):
        assert sorted(place for group in found for place in group[side]) == list(range(len(text)))


@given(st.dictionaries(st.tuples(st.integers(0, 5), st.integers(0, 5)), st.integers(1, 9), max_size=8))
def test_the_chain_is_the_heaviest_of_all(weights):
    def weight(links):
        is_chain = all(one[0] < other[0] and one[1] < other[1] for one, other in pairwise(sorted(links)))
        return sum(map(weights.get, links)) if is_chain else -1

    subsets = (links for size in range(len(weights) + 1) for links in combinations(weights, size))
    assert weight(heaviest_chain(weights)) == max(map(weight, subsets))


@given(st.lists(st.floats(-20, -4), min_size=1, max_size=20))
def test_the_margins_are_benjamini_and_hochbergs(logarithms):
    expected = np.log(false_discovery_control(np.exp(logarithms)))
    assert with_margins(np.array(logarithms), 0) == pytest.approx(expected)


def test_memory_does_not_grow_with_the_square_of_the_sentences():
    places([BEES, SNOW], [JOINED])  # Loads the word lists.
    tracemalloc.start()
    found = places([SNOW] * 3000 + [BEES], [BEES] + [SNOW] * 3000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert ([3000], [0]) in found
    assert peak < 3000 * 3000 * 2


@pytest.mark.parametrize("name", ["fast", "small"])
def test_a_long_text_fails_on_one_change_and_passes_without_it(shipped, name):
    pairs = [
        (f"{TRAMS} {OVEN} {OPENING} The work cost 12 million pounds.", f"{TRAMS} {OVEN} {REWORDED} {ending}")
        for ending in (
            "The work cost £12 million.",
            "The work cost £21 million.",
            "The work did not cost 12 million pounds.",
            "",
            "The work cost £12 million. Heavy snow closed the mountain road.",
        )
    ]
    model = shipped(name)
    assert model.predict(pairs).tolist() == ["paraphrase"] + ["non-paraphrase"] * 4
    assert model.predict_proba([pair[::-1] for pair in pairs]).tolist() == model.predict_proba(pairs).tolist()
    reasons = model.explain(pairs)
    assert reasons[1].differences[0].kind == "number"
    assert "12 million" in reasons[3].passages[0] and SNOW in reasons[4].passages[1]


def test_a_real_rewrite_with_split_and_joined_sentences_is_accepted(data, shipped):
    if not (file := data.parent / "failing/verdicts/faithful-rewrite.jsonl").exists():
        pytest.skip(f"there is no {file}")
    pair = tuple(json.loads(file.read_bytes()).values())
    assert shipped("default").predict([pair]).tolist() == ["paraphrase"]
