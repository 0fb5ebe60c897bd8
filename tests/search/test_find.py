import random
from itertools import combinations
from string import ascii_lowercase
from unittest.mock import patch

import numpy as np
import pytest
from click.testing import CliRunner

from paraphrase import load
from paraphrase.cli import main
from paraphrase.errors import ParaphraseError, ParaphraseWarning
from paraphrase.models import tasks
from paraphrase.models.folder import load_model
from paraphrase.search import find
from paraphrase.search.duplicates import deleting, finding, matching
from paraphrase.search.duplicates.judging import Verdicts
from paraphrase.search.retrieval import vectors

WORDS = "river stone cloud tiger lemon piano candle bridge forest window hammer violet rocket pepper".split()  # noqa: SIM905
RESET = ["How do I reset my password?", "Where is the station, please?", "How can I reset my password?"]


def rows(result):
    return [(match.row_1, match.row_2) for match in result.matches]


def run(*arguments, input=None):
    return CliRunner().invoke(main, ["find", *map(str, arguments)], input=input)


@pytest.mark.parametrize("model", ["overlap_model", "neural_model"])
def test_finds_what_judging_every_pair_finds(model, request):
    model, rng = request.getfixturevalue(model), random.Random(0)
    texts = list(dict.fromkeys(" ".join(rng.sample(WORDS, 4)) for _ in range(50)))
    pairs = list(combinations(range(len(texts)), 2))
    scores = (
        load_model(model).judge.score([(texts[first], texts[second]) for first, second in pairs]).probability
    )
    expected = {pair: score for pair, score in zip(pairs, scores, strict=True) if score >= 0.5}
    found = {(match.row_1, match.row_2): match.probability for match in find(texts, model=model).matches}
    assert len(found) >= 0.9 * len(expected) > 10
    assert found == pytest.approx({pair: expected[pair] for pair in found}, abs=1e-9)


def test_a_chain_does_not_melt_into_one_group(overlap_model):
    result = find([" ".join(WORDS[start : start + 4]) for start in range(6)], model=overlap_model)
    assert rows(result) == [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5)]
    assert [match.group for match in result.matches] == [0, 2, 2, 4, 4]
    assert result.kept == [0, 2, 4]


def test_copies_link_only_to_their_first_row(overlap_model):
    result = find(["one text", *["The  same", "the same"] * 5000], model=overlap_model)
    assert rows(result) == [(1, row) for row in range(2, 10_001)]
    assert result.kept == [0, 1]


@pytest.mark.parametrize("texts", [[], ["only"], ["", " ", None], ["?", "!!", "…"]])
def test_texts_with_nothing_to_match_are_all_kept(texts, overlap_model):
    result = find(texts, model=overlap_model)
    assert (result.matches, result.kept) == ([], list(range(len(texts))))


def test_against_reports_every_leaking_row_and_no_pair_within_a_side(overlap_model):
    texts = [RESET[0], "tiger lemon piano", "tiger lemon piano rocket", RESET[0], RESET[1]]
    result = find(texts, [RESET[1], RESET[2], RESET[2]], model=overlap_model)
    assert rows(result) == [(0, 1), (3, 1), (4, 0)]
    assert result.kept == [1, 2]
    assert find(texts, [], model=overlap_model).matches == []


@pytest.mark.filterwarnings("ignore:.*not built for")
def test_russian_meets_english_with_no_encoder(overlap_model):
    assert rows(find(["court arrest mayor", RESET[1], "Суд арестовал мэра"], model=overlap_model)) == [(0, 2)]


def test_a_fitted_classifier_can_be_the_judge():
    assert rows(find(RESET, model=load("fast"))) == [(0, 2)]


@pytest.mark.filterwarnings("ignore:.*still finding matches")
def test_several_processes_give_the_same_result(overlap_model):
    rng = random.Random(0)
    texts = [" ".join(f"{rng.choice(WORDS)}{rng.randrange(3)}" for _ in range(4)) for _ in range(3000)]
    assert find(texts, model=overlap_model, jobs=2) == find(texts, model=overlap_model)


def test_a_large_group_is_followed_past_the_first_candidates(overlap_model):
    assert (
        len(find([f"river stone cloud tiger {word}" for word in WORDS[4:]], model=overlap_model).matches)
        == 45
    )


def test_the_cap_on_candidates_is_told(overlap_model):
    with pytest.warns(ParaphraseWarning, match="cap of 30 candidates"):
        find([f"{' '.join(WORDS)} {number}" for number in range(40)], model=overlap_model)


@pytest.fixture
def families(monkeypatch):
    """Ten groups of 20, shuffled, in a collection that counts as large."""
    monkeypatch.setattr(matching, "_SMALL_COLLECTION", 0)
    texts = [
        " ".join(
            f"{word}{ascii_lowercase[family]}q" for word in [*WORDS[:6], f"extra{ascii_lowercase[member]}x"]
        )
        for family in range(10)
        for member in range(20)
    ]
    random.Random(0).shuffle(texts)
    return texts


def test_the_budget_costs_pairs_but_not_groups(families, overlap_model):
    whole = find(families, model=overlap_model, candidates=30)
    assert (len(whole.matches), len(whole.kept)) == (10 * 190, 10)
    with pytest.warns(ParaphraseWarning, match="budget of 3 candidates"):
        thinned = find(families, model=overlap_model, candidates=3)
    assert set(thinned.matches) < set(whole.matches)
    assert len(thinned.matches) <= 5 * len(families)
    assert thinned.kept == whole.kept


def test_the_budget_hides_no_leak(families, overlap_model):
    with pytest.warns(ParaphraseWarning, match="budget of 3 candidates"):
        result = find(["another text", *families[:50]], families[50:], model=overlap_model, candidates=3)
    assert result.kept == [0]


def test_the_approximate_search_agrees_with_the_exact_one_and_with_itself(monkeypatch):
    rng = np.random.default_rng(0)
    points = np.tile(rng.normal(size=(1500, 16)), (2, 1)) + 0.1 * rng.normal(size=(3000, 16))
    points = (points / np.linalg.norm(points, axis=1, keepdims=True)).astype(np.float32)
    exact = vectors.nearest(points, points, 2)[1]
    monkeypatch.setattr(vectors, "_MOST_EXACT_PAIRS", 0)
    first, second = (vectors.nearest(points, points, 2)[1] for _ in range(2))
    assert (first == second).all()
    assert (first == exact).mean() > 0.99


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"texts": "a text"}, "expected a list"),
        ({"texts": np.array([["a", "b"]])}, "one column"),
        ({"texts": RESET, "threshold": 2}, "from 0 to 1"),
        ({"texts": RESET, "candidates": 2}, "from 3 to 30"),
        ({"texts": RESET, "top": 0}, "a top from 1"),
    ],
)
def test_wrong_arguments_are_refused(arguments, cause, overlap_model):
    with pytest.raises(ParaphraseError, match=cause):
        find(**arguments, model=overlap_model)


def test_the_command_numbers_plain_lines_as_an_editor_does():
    header, row = run("-", "--model", "fast", input="\n\n".join(RESET)).stdout.splitlines()
    assert header.split("\t") == ["text_1", "text_2", "row_1", "row_2", "probability", "group"]
    *opening, probability, group = row.split("\t")
    assert (opening, group) == ([RESET[0], RESET[2], "1", "5"], "1")
    assert 0.5 < float(probability) < 1


def test_dedupe_writes_a_table_back_in_its_own_form(write, overlap_model):
    table = write("in.csv", "id,text\n" + "".join(f'{row},"{text}"\n' for row, text in enumerate(RESET, 7)))
    result = run(table, "--model", overlap_model, "--dedupe")
    assert result.stdout == f'id,text\n7,{RESET[0]}\n8,"{RESET[1]}"\n'
    assert result.stderr.startswith("Kept 2 of 3 rows.\n")


def test_a_wrong_output_path_is_refused_before_the_work(tmp_path):
    result = run("missing.txt", "-o", tmp_path / "nowhere" / "out.tsv")
    assert result.exit_code == 1
    assert "does not exist" in result.stderr


def test_a_pair_with_no_word_in_common_is_judged(overlap_model):
    result = find(["tiger lemon"], ["river stone", "cloud piano"], model=overlap_model, threshold=0)
    assert rows(result) == [(0, 0), (0, 1)]


def test_a_reworded_question_finds_its_answer(shipped):
    faq = ["Can I pay in cash?", "Where is my order?", "How do I reset my password?"]
    questions, model = ["How can I track my parcel?"], shipped("default")
    accepted = np.flatnonzero(model.predict([(questions[0], text) for text in faq]) == "paraphrase")
    assert rows(find(questions, faq, model=model)) == [(0, row) for row in accepted]
    assert rows(find(questions, faq, model=model, top=1)) == [(0, 1)]


@pytest.mark.parametrize("model", ["overlap_model", "neural_model"])
def test_top_gives_the_best_whatever_their_probability(model, request):
    model = request.getfixturevalue(model)
    texts = [*RESET, "", RESET[0].upper()]
    result = find(texts, model=model, top=2)
    assert [row for row, _ in rows(result)] == [0, 0, 1, 1, 2, 2, 4, 4]
    assert [pair for pair in rows(result) if pair[0] != 1] == [(0, 4), (0, 2), (2, 0), (2, 4), (4, 0), (4, 2)]
    assert result.matches[2].probability < 0.5
    assert result.kept == [0, 1, 3]
    assert {row for row, _ in rows(find(texts, model=model, top=2, threshold=0.5))} == {0, 2, 4}


def test_top_reads_a_very_long_text(neural_model):
    long = " ".join(WORDS * 10)
    assert rows(find([f"{long} end"], [RESET[0], long], model=neural_model, top=1)) == [(0, 1)]


def test_only_a_shipped_model_within_one_pool_gets_the_deleting_rule(tmp_path, monkeypatch):
    monkeypatch.setitem(deleting._SURE_ENOUGH, "lexical", 0.99999)
    assert rows(find(RESET, model="fast")) == rows(find(RESET, model=load("fast"))) == []
    assert rows(find(RESET, model="fast", threshold=0.5)) == [(0, 2)]
    assert rows(find(RESET, model=load("fast").set_params(threshold=0.51))) == [(0, 2)]
    assert rows(find(RESET[:1], RESET[1:], model="fast")) == [(0, 1)]
    load("fast").save(tmp_path / "own")
    assert (
        rows(find(RESET, model=tmp_path / "own"))
        == rows(find(RESET, model=str(tmp_path / "own")))
        == [(0, 2)]
    )


def test_an_unsure_pair_between_two_groups_is_listed_only_under_a_given_threshold(monkeypatch):
    pairs = [(0, 3), *(pair for start in (0, 3) for pair in combinations(range(start, start + 3), 2))]
    verdicts = Verdicts(*np.array(pairs).T, np.full(7, 0.8), np.array([0.1] + [0.8] * 6))
    monkeypatch.setattr(finding, "verdicts_on", lambda *_: verdicts)
    result = find(WORDS[:6], model="fast")
    assert (sorted(rows(result)), result.kept) == (pairs[1:], [0, 3])
    assert (sorted(rows(result.at(0.7))), result.at(0.7).kept) == (sorted(pairs), [0, 3])


def test_a_model_is_loaded_once_until_its_folder_changes(tmp_path):
    load("fast").save(tmp_path / "own")
    with patch.object(tasks, "load_model", side_effect=load_model) as loading:
        assert find(RESET, model=tmp_path / "own") == find(RESET, model=tmp_path / "own")
        assert loading.call_count == 1
        load("fast").set_params(threshold=1.0).save(tmp_path / "own")
        assert find(RESET, model=tmp_path / "own").matches == []


def test_kept_columns_never_take_the_name_of_another(write, overlap_model):
    table = write(
        "in.csv",
        "row,question,note,note\n" + "".join(f'{n},"{text}",a{n},b{n}\n' for n, text in enumerate(RESET)),
    )
    header, row = run(table, "--model", overlap_model, "--keep-columns").stdout.splitlines()
    assert dict(list(zip(header.split("\t"), row.split("\t"), strict=True))[6:]) == {
        **{"row_1 (2)": "0", "note_1": "a0", "note (2)_1": "b0"},
        **{"row_2 (2)": "2", "note_2": "a2", "note (2)_2": "b2"},
    }
