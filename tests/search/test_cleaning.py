"""De-duplicating records: their kinds, several columns, blocks, survivors, and another threshold."""

import json
import random
from itertools import combinations
from unittest.mock import patch

import numpy as np
import pandas
import polars
import pyarrow
import pytest

from paraphrase import Collection, ParaphraseError, ParaphraseWarning, find
from paraphrase.encoders.cache import CACHE
from paraphrase.models.scoring.judge import Judge
from paraphrase.search.duplicates import deleting, evidence
from paraphrase.search.duplicates.survivors import standings
from paraphrase.search.retrieval.candidates import CandidateIndex, Candidates

pytestmark = pytest.mark.filterwarnings("ignore:.*not built for", "ignore:.*still finding matches")

WORDS = "river stone cloud tiger lemon piano candle bridge forest window hammer violet rocket pepper".split()  # noqa: SIM905
RESET, AGAIN, OTHER = "How do I reset my password?", "How can I reset my password?", "Where is the station?"
TICKETS = [
    {"id": 1, "text": RESET, "customer": "ann", "votes": 2, "label": "login"},
    {"id": 2, "text": OTHER, "customer": "ann", "votes": 9, "label": "travel"},
    {"id": 3, "text": AGAIN, "customer": "bob", "votes": 10, "label": "account"},
    {"id": 4, "text": None, "customer": "bob", "votes": None, "label": None},
    {"id": 5, "text": RESET, "customer": "bob", "votes": None, "label": "Login"},
]


class Dataset:
    """The part of `datasets.Dataset` that is read."""

    features = None

    def __init__(self, rows):
        self.rows, self.column_names = rows, list(TICKETS[0])

    def __len__(self):
        return len(self.rows)

    def __getitem__(self, name):
        return [row[name] for row in self.rows]

    def select(self, rows):
        return Dataset([self.rows[row] for row in rows])


def ids(rows):
    return [row["id"] for row in rows] if isinstance(rows, list) else np.asarray(rows["id"]).tolist()


def pairs(result):
    return [(one.row, one.kept_row) for one in result.removed]


def random_texts(count, seed=0):
    chance = random.Random(seed)
    return [" ".join(chance.sample(WORDS[:9], chance.choice([4, 5, 6]))) for _ in range(count)]


@pytest.mark.parametrize(
    "kind", [list, pandas.DataFrame, polars.DataFrame, pyarrow.Table.from_pylist, Dataset]
)
def test_the_kept_rows_come_back_in_the_kind_that_was_given(kind, overlap_model):
    table = kind(TICKETS)
    for column in ("text", None):
        rows = find(table, column=column, model=overlap_model).kept_rows
        assert (type(rows), ids(rows)) == (type(table), [1, 2, 4])
    assert ids(find(table, keep="votes", model=overlap_model).kept_rows) == [2, 3, 4]
    assert ids(find(table, [OTHER], column="text", model=overlap_model).kept_rows) == [1, 3, 4, 5]
    with pytest.raises(ParaphraseError, match=r"no column 'body'.*'customer'"):
        find(table, column="body", model=overlap_model)


@pytest.mark.parametrize("kind", [list, np.array, pandas.Series, polars.Series])
def test_so_do_bare_texts_even_when_none_is_left(kind, overlap_model):
    texts = kind([RESET, OTHER, AGAIN])
    for against, expected in ((None, [RESET, OTHER]), (texts, [])):
        rows = find(texts, against, model=overlap_model).kept_rows
        assert (type(rows), list(rows)) == (type(texts), expected)


def test_a_frame_keeps_its_index(overlap_model):
    frame = pandas.DataFrame(TICKETS, index=list("vwxyz"))
    assert list(find(frame, model=overlap_model).kept_rows.index) == ["v", "w", "y"]


def test_several_columns_must_all_match(overlap_model):
    cells = [
        (RESET, OTHER),
        (AGAIN, OTHER),
        (RESET, "tiger lemon"),
        (OTHER, RESET),
        (RESET, ""),
        (AGAIN, None),
    ]
    result = find([{"q": q, "a": a} for q, a in cells], column=["q", "a"], model=overlap_model)
    assert pairs(result) == [(1, 0), (5, 4)]
    assert result.removed[0].probability == find([RESET, AGAIN], model=overlap_model).removed[0].probability


def test_within_equals_a_search_of_each_block(overlap_model):
    texts = random_texts(60)
    keys = [0] * 40 + [row % 4 + 1 for row in range(20)]
    random.Random(0).shuffle(keys)
    rows = [{"text": text, "key": key} for text, key in zip(texts, keys, strict=True)]
    expected = []
    for key in set(keys):
        block = [row for row in range(60) if keys[row] == key]
        expected += [block[row] for row in find([texts[row] for row in block], model=overlap_model).kept]
    assert find(rows, within="key", model=overlap_model).kept == sorted(expected) != list(range(60))
    for match in find(rows, within="key", model=overlap_model, top=2).matches:
        assert keys[match.row_1] == keys[match.row_2]


def test_an_unknown_customer_agrees_with_nobody(overlap_model):
    frame = pandas.DataFrame({"text": [RESET] * 5, "customer": [7, None, None, 8, 7]})
    assert find(frame, within="customer", model=overlap_model).kept == [0, 1, 2, 3]
    theirs = [{"text": AGAIN, "customer": "7"}]
    assert find(frame, theirs, within="customer", model=overlap_model).kept == [1, 2, 3]
    best = find(frame, theirs, within="customer", model=overlap_model, top=1)
    assert [match.row_1 for match in best.matches] == [0, 4]


@pytest.mark.parametrize(("keep", "kept"), [("first", [0, 2]), ("longest", [0, 2]), ("central", [1])])
def test_a_survivor_takes_only_the_rows_that_match_it(keep, kept, overlap_model):
    chain = [" ".join(WORDS[start : start + 4]) for start in (2, 3, 4)]
    chain[2] = chain[2].replace(" ", ", ")
    assert find(chain, keep=keep, model=overlap_model).kept == kept


@pytest.mark.parametrize("keep", ["first", "longest", "central", "votes"])
def test_every_removed_row_matches_a_kept_one(keep, overlap_model):
    rows = [{"text": text, "votes": row * 7 % 11} for row, text in enumerate(random_texts(40))]
    result = find(rows, keep=keep, model=overlap_model)
    assert len(result.removed) > 10 and {one.kept_row for one in result.removed} <= set(result.kept)
    texts = [(rows[one.row]["text"], rows[one.kept_row]["text"]) for one in result.removed]
    assert [match.probability for pair in texts for match in find(pair, model=overlap_model).matches] == [
        pytest.approx(one.probability) for one in result.removed
    ]
    worth = {"first": lambda row: -row, "longest": lambda row: len(rows[row]["text"])}
    if measure := (worth | {"votes": lambda row: rows[row]["votes"]}).get(keep):
        assert all(measure(one.kept_row) >= measure(one.row) for one in result.removed)


@pytest.mark.parametrize(
    "rising",
    [
        [None, "-2", "9", "10", "1,200.5"],
        ["0,5", "9,25", "10", "1\xa0200"],
        ["31.12.2025", "01.02.2026 09:00", "01.02.2026 10:00"],
        ["12/31/2025", "1/2/2026 9:00 AM", "1/2/2026 1:00 PM"],
        ["2026-01-01T12:00:00+05:00", "2026-01-01T10:00:00Z", pandas.Timestamp("2026-01-02")],
        ["", "нет", True],
        [10**18, 10**18 + 1],
    ],
)
def test_a_column_is_ranked_by_its_values_not_its_letters(rising):
    found = standings(rising)
    assert found == sorted(set(found))


@pytest.mark.parametrize(
    ("cells", "cause"),
    [(["03/04/2026", "04/03/2026"], "item 0.*two ways"), (["3", "high"], "item 1.*'high'")],
)
def test_a_column_that_cannot_be_ranked_is_refused(cells, cause):
    with pytest.raises(ParaphraseError, match=cause):
        standings(cells)


@pytest.mark.parametrize("model", ["fast", "overlap_model"])
@pytest.mark.parametrize("against", [None, random_texts(20, seed=1)])
def test_another_threshold_gives_what_a_new_search_would_with_no_scoring(model, against, request):
    model, texts = model if model == "fast" else request.getfixturevalue(model), random_texts(40)
    first, thresholds = find(texts, against, model=model, threshold=0.9), (0.5, 0.7, 1, None)
    with patch.object(Judge, "weigh", side_effect=AssertionError):
        regrouped = [first.at(threshold) for threshold in thresholds]
    assert regrouped == [find(texts, against, model=model, threshold=threshold) for threshold in thresholds]
    assert len(regrouped[0].matches) > len(regrouped[2].matches)


def test_against_a_collection_the_threshold_may_be_lowered_too(tmp_path, overlap_model):
    kept = Collection(tmp_path / "kept", model=overlap_model)
    kept.add([OTHER])
    result = find([RESET], kept, model=overlap_model)
    assert (result.kept, result.at(0).kept) == ([0], [])


def test_with_an_index_another_threshold_neither_searches_nor_scores_but_still_warns(tmp_path, overlap_model):
    texts = [" ".join([*WORDS, one, other]) for one in "abcdefg" for other in "hijklm"]
    with pytest.warns(ParaphraseWarning, match="cap of 30"):
        first = find(texts, model=overlap_model, index=tmp_path)
    CACHE.clear()
    with (
        patch.object(CandidateIndex, "__init__", side_effect=AssertionError),
        pytest.warns(ParaphraseWarning, match="cap of 30"),
    ):
        assert find(texts, model=overlap_model, index=tmp_path, threshold=0.9) == first.at(0.9)
    assert b"river" not in next(tmp_path.iterdir()).read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"texts": [RESET], "within": "customer"}, "only texts"),
        ({"keep": "longest", "against": [RESET]}, "one set"),
        ({"column": ["text", "label"], "top": 1}, "one column"),
        ({"column": ["text", "label"], "against": [RESET]}, "against: no column 'text'"),
        ({"keep": "newest"}, "no column 'newest'"),
    ],
)
def test_what_cannot_be_done_is_refused(arguments, cause, overlap_model):
    with pytest.raises(ParaphraseError, match=cause):
        find(**{"texts": TICKETS} | arguments, model=overlap_model)


@pytest.fixture
def tickets(tmp_path):
    pandas.DataFrame(TICKETS).convert_dtypes().to_csv(tmp_path / "tickets.csv", index=False)
    return tmp_path / "tickets.csv"


def test_the_command_lists_what_went_and_counts_disagreeing_labels(tickets, run, overlap_model):
    removed = tickets.with_name("removed.jsonl")
    result = run(
        "find", tickets, "--model", overlap_model, "--dedupe", "--keep", "votes", "--removed", removed
    )
    assert [line.split(",")[0] for line in result.stdout.splitlines()] == ["id", "2", "3", "4"]
    rows = [json.loads(line) for line in removed.read_text("utf-8").splitlines()]
    assert [(row["removed_row"], row["removed_id"], row["kept_row"], row["kept_text"]) for row in rows] == [
        (1, "1", 3, AGAIN),
        (5, "5", 3, AGAIN),
    ]
    kept, title, *unsure, labels = result.stderr.splitlines()
    assert (kept, title) == ("Kept 3 of 5 rows.", "The least sure removals:")
    assert unsure[0].endswith(f"row 1: {RESET}") and unsure[1].endswith(f"for row 3: {AGAIN}")
    assert labels == "The labels disagree in 1 group (row 3)."


def test_the_command_takes_blocks_and_several_columns(tickets, run, overlap_model):
    within = run("find", tickets, "--model", overlap_model, "--within", "customer").rows
    assert [(row["row_1"], row["row_2"]) for row in within] == [("3", "5")]
    (row,) = run("find", tickets, "--model", overlap_model, "--column", "text,label").rows
    assert (row["row_1"], row["row_2"], row["label_1"], row["label_2"]) == ("1", "5", "login", "Login")


def test_the_command_names_the_line_that_cannot_be_ranked_and_spares_its_input(tickets, run):
    assert "tickets.csv, line 2" in run("find", tickets, "--dedupe", "--keep", "label", fails=True).stderr
    assert "is the input" in run("find", tickets, "--dedupe", "--removed", tickets, fails=True).stderr


@pytest.mark.parametrize("rows", [[RESET, OTHER, AGAIN], TICKETS[:3]])
def test_a_json_array_has_a_row_an_element(rows, write, run, overlap_model):
    result = run("find", write("in.json", json.dumps(rows)), "--model", overlap_model, "--dedupe")
    assert json.loads(result.stdout) == rows[:2]


def test_parquet_comes_back_with_its_types(tmp_path, run, overlap_model):
    polars.DataFrame(TICKETS).write_parquet(tmp_path / "in.parquet")
    run("find", tmp_path / "in.parquet", "--model", overlap_model, "--dedupe", "-o", tmp_path / "out.parquet")
    assert polars.read_parquet(tmp_path / "out.parquet").to_dicts() == [TICKETS[row] for row in (0, 1, 3)]


def test_the_rule_only_lowers_a_probability_and_leaves_punctuation_to_the_model():
    texts = [RESET, RESET.replace("?", "!!"), AGAIN, *random_texts(30)]
    removed = find(texts, model="fast", threshold=0.3).removed
    assert (removed[0].row, removed[0].confidence) == (1, removed[0].probability)
    assert all(0.3 <= one.confidence <= one.probability for one in removed)
    assert any(one.confidence < one.probability for one in removed)


def test_a_link_between_two_groups_has_less_support_than_one_inside_a_group():
    inside = [pair for start in (0, 4) for pair in combinations(range(start, start + 4), 2)]
    firsts, seconds = np.array([*inside, (3, 4)]).T
    both_ways = np.append(firsts, seconds), np.append(seconds, firsts)
    nearest = Candidates(*both_ways, np.full(26, 0.8))
    signals = evidence._signals_of_the_set(8, nearest, firsts, seconds, np.full(13, 0.8))
    for name in ("shared_neighbours", "shared_matches"):
        assert signals[name][-1] < signals[name][:-1].min()


@pytest.mark.parametrize("kind", ["neural", "lexical"])
def test_better_evidence_never_makes_the_shipped_rule_less_sure(kind):
    rule = deleting._classifier(kind)
    table = np.random.default_rng(0).uniform(size=(200, len(evidence.SIGNALS)))
    better = table + 0.2 * np.array(list(evidence.SIGNALS.values()))
    gains = rule.log_odds(better) - rule.log_odds(table)
    assert gains.min() >= 0 and gains.mean() > 0.5
