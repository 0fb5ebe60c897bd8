"""A pair is judged against its class: what many say is common, and what only two have ties them."""

import random
from itertools import combinations

import numpy as np
import pytest
from wordfreq import top_n_list

from paraphrase import scan
from paraphrase.io.documents.document import Document
from paraphrase.search.reuse.judging.cast import Cast
from paraphrase.search.reuse.judging.echoes import Echoes
from paraphrase.search.reuse.judging.word_order import WordOrder, heaviest_subsequences
from paraphrase.search.reuse.matching.sentence_table import Links
from paraphrase.search.reuse.matching.shared_words import Wording, mean_word_vectors
from paraphrase.search.reuse.parties import compared_file
from paraphrase.search.reuse.reading.prepared_file import PreparedFile
from tests.search.essays import BAKERY, COMETS, HARBOUR
from training.data.essay_sets import classes, originals

WORDS = [word for word in top_n_list("en", 12_000)[2_000:] if word.isalpha()]


def essay(seed, sentences=8):
    chance = random.Random(seed)
    return " ".join(f"{' '.join(chance.sample(WORDS, 11)).capitalize()}." for _ in range(sentences))


def reworded(text, seed):
    """One word in five gives way to another."""
    chance = random.Random(seed)
    return " ".join(
        chance.choice(WORDS) if word.isalpha() and word.islower() and chance.random() < 0.2 else word
        for word in text.split()
    )


def scanned(texts, *sources):
    files = [Document(f"class/{number}.txt", text) for number, text in enumerate(texts)]
    outside = [Document(f"web/page{number}.txt", text) for number, text in enumerate(sources)]
    return scan(files, [*files, *outside], model="fast", writer_is="file")


def tied(result):
    return {frozenset(map(int, tie[:2])) for tie in result.ties if tie.role == "checked"}


def test_what_many_say_alike_is_shown_once_and_ties_nobody():
    result = scanned([f"{essay(number)} {HARBOUR * (number < 6)}" for number in range(12)])
    assert (result.ties, result.passages) == ([], [])
    assert [(one.text, one.writers) for one in result.common] == [(HARBOUR, 6)]
    assert sorted(int(one.name) for one in result.writers if one.common > 0.2) == list(range(6))
    assert all(one.own + one.common == pytest.approx(1) for one in result.writers)


def test_the_same_passage_ties_the_only_two_who_have_it_and_the_reason_says_so():
    result = scanned([f"{essay(number)} {HARBOUR * (number < 2)}" for number in range(12)])
    (tie,) = result.ties
    assert ({tie.writer, tie.other}, result.common) == ({"0", "1"}, [])
    assert "3 sentences match, 3 of them in the same order" in tie.reason
    assert "words that the others do not" in tie.reason
    assert {result.texts[one.document][one.start : one.end] for one in result.passages} == {HARBOUR}


def test_text_that_an_outside_source_has_is_borrowed_and_ties_no_classmates():
    result = scanned(
        [f"{essay(number)} {HARBOUR * (number < 6)}" for number in range(12)], f"{COMETS} {HARBOUR}"
    )
    assert (tied(result), result.common) == (set(), [])
    assert sorted(int(one.name) for one in result.writers if one.borrowed > 0.2) == list(range(6))


@pytest.mark.parametrize("size", [2, 3, 6])
@pytest.mark.parametrize("change", [lambda text, _: text, reworded], ids=["verbatim", "reworded"])
def test_a_ring_is_found_whole_and_is_not_common(size, change):
    copies = [f"{change(essay(0), number)} {essay(-number - 100, 1)}" for number in range(1, size)]
    result = scanned([essay(0), *copies, *map(essay, range(1, 15))])
    assert {frozenset((0, number)) for number in range(1, size)} <= tied(result)
    assert set().union(*tied(result)) == set(range(size))
    assert result.common == []


def test_a_template_does_not_bury_the_source_in_a_class_of_300():
    texts = [essay(number, 4) for number in range(299)]
    result = scanned([f"{BAKERY} {text}" for text in (*texts, reworded(texts[250], 0))])
    assert tied(result) == {frozenset((250, 299))}
    assert [(one.text, one.writers) for one in result.common] == [(BAKERY, 300)]
    assert all(one.start > len(BAKERY) for one in result.passages)


def test_a_real_class_is_left_alone_in_any_order(data):
    texts = classes("persuade", "dev")["facial action coding"][:30]
    forwards, backwards = scanned(texts), scanned(texts[::-1])
    assert len(tied(forwards)) <= 1
    one, other = (
        max(score.log_odds for score in result.findings.pair_scores) for result in (forwards, backwards)
    )
    assert one == pytest.approx(other, abs=0.5)


def test_real_rewrites_are_tied_to_their_sources_alone(data):
    sources = originals("ru-news", "dev")[:10]
    result = scanned([*(one.text for one in sources), *(one.rewrites[0].text for one in sources)])
    assert len(tied(result)) >= 9
    assert tied(result) <= {frozenset((number, number + 10)) for number in range(10)}


@pytest.mark.parametrize("seed", range(5))
def test_rivals_are_the_two_closest_other_voices(seed):
    chance = np.random.default_rng(seed)
    table = Cast(
        [compared_file(PreparedFile(Document(f"{n}", essay(n, 3))), "checked") for n in range(7)]
    ).table
    voice, positions = chance.integers(0, 5, 7), np.flatnonzero(table.file >= 0)
    ours, theirs = (side.ravel() for side in np.meshgrid(positions, positions))
    links = Links.sorted(ours, theirs, chance.random(len(ours))).where(chance.random(len(ours)) < 0.3)
    found, voice_at = Echoes(table, links, voice).rivals(links), voice[table.file]
    for row, (one, other) in enumerate(zip(links.ours, links.theirs, strict=True)):
        closest = [
            links.score[(links.ours == one) & (voice_at[links.theirs] == rival)].max(initial=0)
            for rival in set(range(5)) - {voice_at[one], voice_at[other]}
        ]
        assert found[:, row].tolist() == sorted(closest, reverse=True)[:2]


@pytest.mark.parametrize("seed", range(5))
def test_the_heaviest_subsequence_is_the_best_of_all_that_keep_their_order(seed):
    grid = np.random.default_rng(seed).random((4, 5), np.float32)
    best = max(
        grid[rows, columns].sum()
        for size in range(1, 5)
        for rows in combinations(range(4), size)
        for columns in combinations(range(5), size)
    )
    assert heaviest_subsequences(grid[None]) == pytest.approx([best])


def test_word_order_tells_a_copy_in_other_sentences_from_the_same_words_shuffled():
    words = essay(0, 200).lower().replace(".", "").split()
    taken = words[1_000:1_300]
    texts = [
        " ".join(f"{' '.join(each[at : at + size]).capitalize()}." for at in range(0, len(each), size))
        for each, size in ((words, 11), (taken, 7), (random.Random(0).sample(taken, len(taken)), 7))
    ]
    table = Cast([compared_file(PreparedFile(Document("", text)), "checked") for text in texts]).table
    wording = Wording(table, np.zeros(mean_word_vectors(["a"]).shape[1] + 1))
    order = WordOrder(table, wording, table.file >= 0, np.zeros(wording.lemmas.shape[1]))
    anchors = Links(table.starts[1:3], np.full(2, table.starts[0] + 1_150 // 11), np.ones(2))
    columns = order.columns(anchors)
    assert columns["words_anywhere"].min() > 0.8
    assert columns["words_in_order"][0] > 0.9 > 0.4 > columns["words_in_order"][1]
