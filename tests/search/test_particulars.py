"""No model can delete a row that differs in a code, number, address or sign.

At a threshold of 0 every pair is accepted, as by the worst model that a user could bring.
"""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase import Collection, find
from paraphrase.search.duplicates.particulars import differ_in_particulars

pytestmark = pytest.mark.filterwarnings("ignore:.*not built for")

DIFFERENT = [
    ("The part QZ17D is missing", "The part QZ17E is missing"),
    ("Is Django 4.20 supported?", "Is Django 4.2 supported?"),
    ("Can I upgrade to 4.20?", "Is an upgrade to 4.2 possible?"),
    ("Close the case 00412", "Close the case 412"),
    ("It is due on 05/06/2027", "It is due on 06/05/2027"),
    ("Срок до 05.06.2027", "Нужно успеть до 06.05.2027"),
    ("https://example.org/p/kT7wZ", "https://example.org/p/Kt7Wz"),
    ("Open example.org/p/Report", "Open example.org/p/report"),
    ("Write to anna@example.org", "Write to anne@example.org"),
    ("Перезвоните на 79035550011", "Перезвоните на 79035550012"),
    ("List the orders where total = 9", "List the orders where total != 9"),
    ("Найди строки, где вес ≥ 70", "Найди строки, где вес ≤ 70"),
    ("What is x+y here?", "What is x-y here?"),
    ("My balance is -300", "I have 300 on my balance"),
    ("How do I learn C++?", "How do I learn C?"),
    ("Send 100 dollars", "Please transfer 105 dollars"),
    ("It weighs 4.68 kg", "It weighs 4.7 kg"),
    ("Take off 50%", "Take off 50"),
    ("Refund order 5521", "Refund my order"),
    ("Cancel the booking QXJTRB", "Cancel the booking QXJTRD"),
    ("The password is aBcdEf", "The password is abCdeF"),
    ("Book it for today", "Book it for tomorrow"),
    ("Мне нужно два билета", "Мне нужно три билета"),
    ("What is 10² here?", "What is 10³ here?"),
]
ALIKE = [
    ("Call +7 (903) 555-00-11", "Call 89035550011"),
    ("The part QZ-17D is missing", "THE PART qz17d IS MISSING"),
    ("It costs $3.10", "It costs $3.1"),
    ("Send 1,000 dollars", "Transfer $1000"),
    ("Нужно 2,5 кг", "Нужно 2.5 кг"),
    ("Come at 3 p.m.", "Come at 15:00"),
    ("I need two tickets", "I need 2 tickets"),
    ("Show rows where x>=5", "Show rows where x ≥ 5"),
    ("See https://www.example.org/help", "See example.org/help"),
    ("How do I change my PIN? :)", "how can i change my pin"),
]


@pytest.mark.parametrize("pair", DIFFERENT)
def test_both_rows_stay(pair, overlap_model):
    for texts in (pair, pair[::-1]):
        assert find(texts, model=overlap_model, threshold=0).kept == [0, 1]
        assert find(texts, model=overlap_model, threshold=0, top=1).kept == [0, 1]
        assert find(texts[:1], texts[1:], model=overlap_model, threshold=0).kept == [0]


@pytest.mark.parametrize("pair", ALIKE)
def test_spacing_and_format_are_no_difference(pair, overlap_model):
    assert find(pair, model=overlap_model, threshold=0).kept == [0]


def test_nor_does_a_collection_or_a_second_column_let_one_go(tmp_path, overlap_model):
    kept = Collection(tmp_path / "kept", model=overlap_model)
    kept.add([pair[0] for pair in DIFFERENT[:8]])
    result = find([DIFFERENT[0][0], *(pair[1] for pair in DIFFERENT[:8])], kept, model=overlap_model)
    assert result.kept == list(range(1, 9))
    rows = [{"subject": "Help", "body": text} for text in DIFFERENT[0]]
    assert find(rows, column=["subject", "body"], model=overlap_model, threshold=0).kept == [0, 1]


@pytest.mark.parametrize(
    "texts",
    [
        ("My code is kt7wzq", "My code is kT7wZq", "My code is Kt7WzQ"),
        ("Book a table", "Book a table for today", "Book a table for tomorrow"),
        ("Cancel the booking", "Cancel the booking QXJTRB", "Cancel the booking QXJTRD"),
    ],
)
def test_a_vague_row_does_not_join_two_that_differ(texts, overlap_model):
    for order in permutations(texts):
        result = find(order, model=overlap_model, threshold=0)
        group = {order[one.row]: order[one.kept_row] for one in result.removed}
        assert group.get(texts[1], texts[1]) != group.get(texts[2], texts[2])


FRAMES = ("Please look at {} for me.", "Could you check {} today?", "Проверьте, пожалуйста, {}", "{}")
SHAPES = (
    *(
        "order #####",
        "############",
        "AB##C",
        "+7 9## ###-##-##",
        "#### #### #### ####",
        "v#.#.##",
        "Python #.##",
    ),
    *(
        "1#/0#/202#",
        "1#.0#.202#",
        "1#:3#",
        "$##.##",
        "### kg",
        "#,###",
        "1##.1#.#.1#",
        "example.org/a/###",
        "##%",
    ),
)


@st.composite
def one_digit_apart(draw):
    shape = draw(st.sampled_from(SHAPES))
    digits = draw(st.lists(st.integers(0, 9), min_size=shape.count("#"), max_size=shape.count("#")))
    changed, at = list(digits), draw(st.integers(0, len(digits) - 1))
    changed[at] = (digits[at] + draw(st.integers(1, 9))) % 10
    return [shape.replace("#", "{}").format(*each) for each in (digits, changed)]


@st.composite
def one_sign_apart(draw):
    signs = draw(st.sampled_from([["<", ">", "=", "!=", "≥", "≤"], ["+", "-", "*", "^"]]))
    gap, value = draw(st.sampled_from(["", " "])), draw(st.integers(1, 999))
    return [f"x{gap}{sign}{gap}{value}" for sign in draw(st.permutations(signs))[:2]]


@given(st.lists(one_digit_apart() | one_sign_apart(), min_size=5, max_size=10), st.data())
def test_changing_one_digit_or_sign_never_leaves_a_duplicate(overlap_model, changes, data):
    for codes in changes:
        pair = tuple(data.draw(st.sampled_from(FRAMES)).format(code) for code in codes)
        assert differ_in_particulars(pair), pair
    assert find(pair, model=overlap_model, threshold=0).kept == [0, 1]


@pytest.mark.parametrize("model", ["fast", "overlap_model"])
def test_html_cells_are_compared_by_what_they_show(model, request):
    frame = '<div class="note"><p style="margin: 0; color: rgb(0, 0, {}); font: 11pt serif">{}</p></div>'
    texts = [
        frame.format(0, text) for text in ("Where is the station?", "Close my card.", "The app is slow.")
    ]
    texts += [frame.format(9, "Close&nbsp;my <b>card</b>."), "the app is slow."]
    result = find(texts, model=model if model == "fast" else request.getfixturevalue(model))
    assert result.kept_rows == texts[:3]
