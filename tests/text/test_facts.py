import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from paraphrase.features.words.facts import Facts, conflicts_in
from paraphrase.features.words.order import WordOrder
from paraphrase.text.facts import facts_in
from paraphrase.text.normalise import as_read, normalise
from paraphrase.text.preparation import prepared

SAME = """3 p.m.|15:00; 9.30 am|09:30; half past two|14:30; quarter to six|5:45; ten past nine|21:10;
    noon|12:00; в три часа дня|в 15:00; в половине третьего|в 14:30; без двадцати пять|16:40;
    at nine|at 21:00; two thirds|2/3; half of it|50% of it; one in five|20 percent; каждый пятый|20%;
    три четверти|75%; an hour and a half|90 minutes; полчаса|30 минут; 1 час 30 минут|90 минут;
    две недели|14 дней; сутки|24 часа; 2 km|2,000 metres; 5 miles|8 km; пол-литра|500 мл; $2.5m|$2,500,000;
    полмиллиона|500 000; a dozen|12; the day before yesterday|two days ago; послезавтра|через два дня;
    5 March 2021|05.03.2021; 200°C|392°F; 10 градусов по Цельсию|50 °F"""
DIFFERENT = """3 a.m.|15:00; 9:00|21:00; в половине третьего|в 3:30; треть|три четверти;
    half of it|a tenth of it; 5 km|5 miles; 5 кг|5 г; 40 dollars|40 euros; 2 hours|200 minutes;
    61 minutes|1 hour; вчера|позавчера; last week|next week; today|this year; 5 March 2021|2021-03-06; 👍|👎;
    🍕|🚗; :)|:(; turn on|turn off; включи|выключи; prices soared|prices dipped; fair|unfair;
    managed to go|failed to go; 40°C|40°F; 50 km/h|50 mph; at least ten|at most ten; low of -7|low of 7;
    итог 3,5|итог -3,5"""
AGREEING = """not guilty|innocent; fine 👍|fine 😊; fine 👍🏽|fine 👍; one of them|two said;
    aged 25|25 years old; sales -4%|sales fell 4%; pages 3 -5|pages 3 5;
    COVID-19|COVID 19; 70 degrees|70°F; 20°C|68 °F"""
PIECES = (
    "1 2 12 25 0 007 3:00 1/2 ½ a half past to of and an hour km $ % pm ago in next May ² ٣ пол полтора без"
)
PIECES += " в через час дня третьего треть тыс. сто из десять 5-й 1.2.2020 , . ! Hello 👍"
phrases = st.lists(st.sampled_from(PIECES.split()), max_size=8).map(" ".join)


def cases(table):
    return [tuple(case.strip().split("|")) for case in table.split(";")]


@pytest.mark.parametrize("pair", cases(SAME), ids="|".join)
def test_one_fact_gets_one_spelling(pair):
    first, second = prepared(pair)
    assert first == second


@pytest.mark.parametrize("pair", cases(DIFFERENT), ids="|".join)
def test_different_facts_conflict_and_stay_as_written(pair):
    assert prepared(pair) == pair and conflicts_in(pair)


@pytest.mark.parametrize("pair", cases(AGREEING), ids="|".join)
def test_what_can_both_be_true_is_no_conflict(pair):
    assert not conflicts_in(pair)


@pytest.mark.parametrize("pair", [("the third man", "three men"), ("5 came", "They came at 17:00")])
def test_a_number_is_not_taken_for_what_merely_has_its_value(pair):
    assert prepared(pair) == pair


def test_a_unit_is_respelt_in_its_texts_language():
    assert prepared(("Run 2 km", "Пробегите 2000 метров")) == ("Run 2 km", "Пробегите 2 км")


@given(st.integers(2, 10**9), st.sampled_from(["en", "ru"]))
def test_numbers_in_words_are_read_as_num2words_writes_them(number, language):
    (fact,) = facts_in(num2words(number, lang=language).replace(",", ""))
    assert fact.values == (number,)


@given(phrases, phrases)
def test_any_jumble_is_prepared_alike_in_both_orders(first, second):
    assert prepared((first, second)) == prepared((second, first))[::-1]
    assert Facts().score([(first, second)]).shape == (1, len(Facts.columns))


@pytest.mark.parametrize(
    ("first", "second", "is_minimal"),
    [
        ("They cut 200 jobs", "They cut 300 jobs", 1),
        ("They cut 200 jobs", "They cut 300 jobs in Leeds", 0),
        ("The lamp is above the desk", "The desk is below the lamp", 0),
        ("They cut 200 jobs", "They cut 200 jobs", 0),
    ],
)
def test_a_minimal_pair_has_one_conflict_among_words_in_the_same_order(first, second, is_minimal):
    assert Facts().score([(first, second)])[0, Facts.columns.index("minimal_pair")] == is_minimal


@pytest.mark.parametrize(
    ("first", "second", "choices"),
    [
        ("I tried signing up twice", "I tried logging in twice", ("signing up", "logging in")),
        ("Нужна дебетовая карта", "Нужна кредитная карта", ("дебетовая", "кредитная")),
        ("Cancel my ticket", "Stop my ticket", None),
        ("Can I pause or cancel it?", "Can I cancel it?", None),
        ("Don't cancel it", "Pause it", None),
        ("The bus will stop by the old mill", "We pause for lunch at noon", None),
    ],
)
def test_alternatives_conflict_only_as_two_choices_in_one_request(first, second, choices):
    found = [conflict[1:] for conflict in conflicts_in((first, second)) if conflict.kind == "alternatives"]
    assert found == ([([choices[0]], [choices[1]])] if choices else [])


@pytest.mark.parametrize(
    "marked", ["моло\u0301ко", "молокó", "молоко\u0300", "мо\u2063ло\u034fко\ufe0f", "мол\u3164око"]
)
def test_unread_marks_go(marked):
    assert as_read(normalise(f"{marked} ёж йод café")) == "молоко ёж йод café"


@pytest.mark.parametrize(
    "pair",
    [
        ("My card is lost again. Thanks a lot.", "My card is lost again. Kind regards, Ann."),
        ("Gov. Perry opposes the bill.", "Gov. Perry backs the bill."),
        ("Hello team! It is late.", "Hello team! It is late. Where is it?"),
    ],
)
def test_shared_sentences_stay_where_they_are_the_message(pair):
    assert prepared(pair) == pair


@pytest.mark.parametrize(
    ("first", "second", "swapped"),
    [
        ("The tenant sued the landlord", "The landlord sued the tenant", True),
        ("Flights from Oslo to Rome", "Flights from Rome to Oslo", True),
        ("Россия обогнала Японию", "Япония обогнала Россию", True),
        ("The tenant sued the landlord", "The landlord was sued by the tenant", False),
        ("We sell tea and coffee here", "We sell coffee and tea here", False),
        ("Россия обогнала Японию", "Японию обогнала Россия", False),
        ("Суд арестовал мэра", "Мэр арестован судом", False),
    ],
)
def test_swapped_roles_are_told_from_free_moves(first, second, swapped):
    assert (WordOrder().score([(first, second)])[0, WordOrder.columns.index("swapped_roles")] > 0) == swapped


@pytest.mark.parametrize(
    ("edits", "is_one_edit"),
    [
        ({"signed": "read"}, True),
        ({"signed": "refused to sign"}, True),
        ({" on Friday": ""}, True),
        ({"signed": "read", "Friday": "Monday"}, False),
        ({"new agreement": "agreement, new"}, False),
        ({"signed": "was said to have read"}, False),
        ({"The": "the", ".": "!"}, False),
        ({".": ", did he?"}, False),
    ],
)
def test_one_edit_is_a_few_words_in_one_place_of_a_statement(edits, is_one_edit):
    text = edited = "The minister signed the new agreement with the unions on Friday."
    for old, new in edits.items():
        edited = edited.replace(old, new)
    assert WordOrder().score([(text, edited)])[0, WordOrder.columns.index("one_edit")] == is_one_edit
