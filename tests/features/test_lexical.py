import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from paraphrase.features.words.lexical import Lexical
from paraphrase.features.words.lexical.comparison import compare
from paraphrase.features.words.lexical.reading import read


def columns(first, second):
    return dict(zip(Lexical.columns, Lexical().score([(first, second)])[0], strict=True))


@given(st.integers(1, 10**9), st.sampled_from(["en", "ru"]))
def test_a_number_in_words_reads_as_its_figure(number, language):
    assert read(num2words(number, lang=language)).numbers == {str(number)}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("It cost $2,500,000.", "It cost $2.5 million."),
        ("Выделено 1,5 млн рублей", "Выделено 1 500 000 рублей"),
        ("Отпустили двух моряков", "Отпущены двое моряков"),
        ("Due on the 3rd of Sept", "Due on September 3"),
        ("МИД ответил", "Министерство иностранных дел ответило"),
        ("He doesn't drive", "He does not drive"),
    ],
)
def test_other_spellings_of_one_fact_match(first, second):
    scores = columns(first, second)
    assert (scores["rare_overlap"], scores["negation_conflict"]) == (pytest.approx(1), 0)


@pytest.mark.parametrize(
    ("first", "second", "conflict"),
    [
        ("Уволено 200 рабочих", "Уволено 300 рабочих", ("number", ["200"], ["300"])),
        ("We meet on Monday", "We meet on Friday", ("date", ["Monday"], ["Friday"])),
        ("Она живёт в Казани", "Она живёт в Томске", ("name", ["Казани"], ["Томске"])),
        ("Мэр арестован", "Мэр не арестован", ("negation", [], ["не"])),
        ("Prices rose sharply", "Prices fell sharply", ("opposites", ["rose"], ["fell"])),
    ],
)
def test_a_conflict_is_named_with_its_words(first, second, conflict):
    (comparison,) = compare([(first, second)])
    assert comparison.conflicts == [conflict]


def test_a_conflict_is_sole_only_if_nothing_else_differs():
    assert columns("They cut 200 jobs", "They cut 300 jobs")["sole_conflict"] == 1
    assert columns("They cut 200 jobs", "They cut 300 jobs in Leeds")["sole_conflict"] == 0


def test_words_align_by_spelling_and_by_meaning():
    (comparison,) = compare([("Kadafi bought a car", "Gadafi purchased a parrot")])
    assert comparison.aligned_words() == [("Kadafi", "Gadafi"), ("bought", "purchased")]
    assert (comparison.first.unmatched, comparison.second.unmatched) == (["car"], ["parrot"])


def test_a_rare_word_in_common_counts_for_more():
    assert (
        columns("good giraffe", "new giraffe")["rare_overlap"]
        > columns("good giraffe", "good tapir")["rare_overlap"]
    )


def test_related_words_leave_less_unexplained():
    near, far = columns("врач пришёл", "медсестра пришла"), columns("врач пришёл", "трамвай пришёл")
    assert near["unrelated_rarity_1"] < far["unrelated_rarity_1"]
