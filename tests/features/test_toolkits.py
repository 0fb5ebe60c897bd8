"""What holds for each of Kravchenko's toolkits, and what the WordNet ones should notice."""

import math
import warnings

import numpy as np
import pytest

from paraphrase.errors import ParaphraseError, ParaphraseWarning
from paraphrase.features.kravchenko import word_grids
from paraphrase.features.kravchenko.semilar import Semilar, dependencies
from paraphrase.features.kravchenko.semilar import toolkit as semilar_toolkit
from paraphrase.features.registry import make_toolkit
from paraphrase.text import grid

needs_parser = pytest.mark.skipif(
    not dependencies.parser_is_installed(), reason="spaCy and en_core_web_sm are not both installed"
)
SOURCES = [
    *(pytest.param(name, {}, id=name) for name in ("bleu", "difflib", "dkpro", "li", "umbc", "contrast")),
    pytest.param("semilar", {"parse": False}, id="semilar"),
    pytest.param("semilar", {"parse": True}, id="semilar with a parser", marks=needs_parser),
]
TEXTS = [
    "",
    "?!",
    "007",
    "it is",
    "Суд арестовал мэра",
    "İstanbul 北京 😀 ½ \0",
    "a" * 70,
    "entity thing",
    "The court arrested the mayor of Yaroslavl on Friday.",
    "Reuters: Yaroslavl's mayor wasn't released by 2 US judges",
]
PAIRS = [(first, second) for first in TEXTS for second in TEXTS]


def value(column, first, second):
    name, _, column = column.partition(".")
    source = make_toolkit(name, {"parse": column == "dependency"} if name == "semilar" else {})
    return source.score([(first, second)])[0, source.columns.index(column)]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(("name", "settings"), SOURCES)
def test_any_pair_gets_the_same_finite_row_in_any_batch(name, settings, monkeypatch):
    source = make_toolkit(name, settings)
    rows = source.score(PAIRS)
    assert rows.shape == (len(PAIRS), len(source.columns))
    assert rows.dtype == np.float64
    assert np.isfinite(rows).all()
    assert source.score([]).shape == (0, len(source.columns))
    assert np.vstack([source.score([pair]) for pair in PAIRS]).tobytes() == rows.tobytes()
    monkeypatch.setattr(word_grids, "_CELLS_A_GRID", 50)
    monkeypatch.setattr(grid, "_CELLS_AT_ONCE", 7)
    assert source.score(PAIRS[::-1])[::-1].tobytes() == rows.tobytes()


def test_the_toolkits_have_the_papers_numbers_of_columns():
    counts = {"bleu": 8, "difflib": 1, "dkpro": 13, "li": 2, "umbc": 1, "contrast": 2}
    assert {name: len(make_toolkit(name, {}).columns) for name in counts} == counts
    assert len(Semilar(parse=False).columns) == 5


@pytest.mark.parametrize("name", ["dkpro", "semilar", "li", "umbc"])
def test_a_text_with_too_many_distinct_words_is_refused(name):
    source = make_toolkit(name, {"parse": False} if name == "semilar" else {})
    with pytest.raises(ParaphraseError, match="at most 5,000 distinct words in a text; found 5,001"):
        source.score([("short", " ".join(map(str, range(5001))))])


@pytest.mark.parametrize(("name", "settings"), SOURCES)
def test_the_end_of_a_long_text_is_read(name, settings):
    opening = "The mayor spoke about prices in the town. " * 120
    same, changed = make_toolkit(name, settings).score(
        [(opening + "Russia won", opening + "Russia won"), (opening + "Russia won", opening + "Russia lost")]
    )
    assert (same != changed).any()


@pytest.mark.parametrize(
    "column",
    [
        "semilar.greedy_lin",
        "semilar.corley_mihalcea",
        "semilar.optimal_lsa",
        "semilar.lsa",
        pytest.param("semilar.dependency", marks=needs_parser),
        "li.plain",
        "li.weighted",
        "umbc.similarity",
    ],
)
def test_a_copy_scores_one_and_synonyms_beat_other_words(column):
    text = "The doctor bought a car"
    assert value(column, text, text) == pytest.approx(1)
    synonyms = value(column, text, "The physician purchased an automobile")
    assert synonyms > value(column, text, "The storm flooded a valley") + 0.1


@pytest.mark.parametrize(
    ("column", "first", "second", "expected"),
    [
        ("semilar.greedy_lin", "the dog", "cats of Gazprom", 2 * 0.876801 / 3),
        ("semilar.greedy_lin", "dog cat", "dogs", 2 / 3),
        ("semilar.corley_mihalcea", "dog", "cat", 0.857143),
        ("semilar.optimal_lsa", "xqz zzk", "zzk", 2 / 3),
        ("semilar.bleu", "Mayors buy two cars", "mayor bought 2 car", 1),
        # The meanings are equal, and the orders are (1, 2) and (2, 1).
        ("li.plain", "xqz zzk", "zzk xqz", 0.85 + 0.15 * (1 - math.sqrt(2 / 18))),
        ("li.plain", "in", "inch", 0),
        ("umbc.similarity", "win", "lose", -0.5),
        ("umbc.similarity", "xqzv", "wwkk", -1),
        ("umbc.similarity", "Aleshkovsky", "Aleshkovski", 1),
        ("umbc.similarity", "three", "3", 1),
        ("contrast.opposition", "Russia won the match", "Russia lost the match", 2 / 3),
        ("contrast.opposition", "Russia won", "Keys were lost", 0),
        (
            "contrast.opposition",
            "Ivanov will show the video",
            "Ivanov is banned from showing the video",
            6 / 7,
        ),
        ("contrast.opposition", "Ivanov resigned", "Ivanov didn't resign", 4 / 5),
        ("contrast.opposition", "Ivanov is not guilty", "Ivanov is innocent", 0),
        ("contrast.other_subject", "Police arrested the mayor", "Bandits arrested the mayor", 1),
        ("contrast.other_subject", "Police arrested the mayor", "The mayor arrested police", 0.5),
        ("contrast.other_subject", "Reuters: the doctor left", "In Moscow, a physician has left", 0),
    ],
)
def test_scores_follow_their_definitions(column, first, second, expected):
    assert value(column, first, second) == pytest.approx(expected, abs=1e-6)


@needs_parser
def test_the_dependency_score_notices_swapped_roles():
    assert Semilar().columns[5:] == ("dependency",)
    assert value("semilar.dependency", "The dog bit the postman", "The postman bit the dog") < 0.8


def test_without_a_parser_semilar_warns_once_unless_one_is_required(monkeypatch):
    monkeypatch.setattr(dependencies, "parser_is_installed", lambda: False)
    semilar_toolkit._warn_of_missing_parser.cache_clear()
    with pytest.warns(ParaphraseWarning, match="spacy download en_core_web_sm"):
        assert Semilar().parse is False
    with warnings.catch_warnings(action="error"):
        assert len(Semilar().columns) == 5
    with pytest.raises(ParaphraseError, match="needs a parser"):
        Semilar(parse=True)
