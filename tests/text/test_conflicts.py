import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase.text.facts.conflicts import decisive_conflicts
from paraphrase.text.markup import shown_text
from paraphrase.text.preparation import prepared

DIFFERENT = [
    ("Ring me on 74951112233.", "Please call me back at 74951112234.", "74951112233", "74951112234"),
    ("Счёт 40702810400000012345 закрыт.", "Закрыли счёт 40702810400000012346.", None, None),
    ("We run Postgres 9.10 here.", "We run Postgres 9.1 here.", "9.10", "9.1"),
    ("how to build ruby 2.10", "how to build ruby 2.1", "2.10", "2.1"),
    ("Open locker 0042.", "Open locker 42.", "0042", "42"),
    ("It is due on 05/06.", "It is due on 06/05.", "05/06", "06/05"),
    ("Signed 01/02/2024 in Rome.", "It was signed in Rome on 02/01/2024.", None, None),
    ("See https://t.example/Qw7e now", "See https://t.example/qW7E now", None, None),
    ("Write to ann@mail.org", "Send a letter to anne@mail.org", "ann@mail.org", "anne@mail.org"),
    ("Ping 10.0.0.12 first.", "First ping 10.0.0.21.", "10.0.0.12", "10.0.0.21"),
    ("Part RT-550A is missing.", "I did not get part RT-550B.", "RT-550A", "RT-550B"),
    ("Keep rows with age >= 18.", "Keep rows with age > 18.", ">=", ">"),
    ("Оставь строки, где цена < средней", "Оставь строки, где цена > средней", "<", ">"),
    ("What is 12 + 4?", "What is 12 * 4?", "+", "*"),
    ("What is 12-4?", "What is 12+4?", "-", "+"),
    ("A course on C++ basics", "A course on C# basics", "C++", "C#"),
    ("Her blood type is A+.", "Her blood type is A-.", "A+", "A-"),
    ("It is -7 outside.", "It is 7 outside.", "-7", "7"),
    ("Move it from 1101 to 2202.", "Move it from 2202 to 1101.", "1101", "2202"),
    ("The mill employs 418 people.", "На фабрике работает 481 человек.", "418", "481"),
    ("Rent is $950 a month, due within 5 days.", "Pay the $590 monthly rent within 5 days.", "$950", "$590"),
    ("The trail is 12 km long.", "The trail is 12 miles long.", "12 km", "12 miles"),
    ("They won 3:1 at home.", "Дома они выиграли со счётом 3:2.", "1", "2"),
    ("It fits about 340 cars.", "Там помещается около 360 машин.", "340", "360"),
    ("It was built in the 1970s.", "Его построили в 1960-х.", None, None),
    ("About 300 came.", "There were 900 guests who came.", "300", "900"),
]
SAME = [
    ("Call +7 (495) 111-22-33.", "Call 84951112233."),
    ("Card 5100 2000 3000 4001 is lost.", "Card 5100200030004001 is lost."),
    ("Part RT-550A is missing.", "Part rt 550a is missing."),
    ("Самолёт Ту-154 сел.", "The Tu-154 landed."),
    ("Go to https://www.Example.org/a/", "Go to example.org/a"),
    ("It costs $4.50.", "It costs $4.5."),
    ("It weighs 2.50 kg.", "It weighs 2,5 kg."),
    ("Signed 01/02/2024.", "Signed 1/2/2024."),
    ("Signed 2024-02-01.", "Signed 01.02.2024."),
    ("Keep age ≥ 18.", "Keep age >= 18."),
    ("Sales were $7.48 billion.", "Sales were $7.5 billion."),
    ("Погибли 212 человек.", "Погибли более 200 человек."),
    ("It has 1,500,000 users.", "It has 1.5 million users."),
    ("It has 1500000 users.", "У него 1 500 000 пользователей."),
    ("It drew 48,700 fans.", "Nearly 50,000 fans came."),
    ("We close at 9 p.m.", "We close at 21:00."),
    ("Rooms 4 and 7 are free.", "Rooms 7 and 4 are free."),
    ("Smith, 54, was fined.", "Smith was fined in 2019."),
    ("Where is order 5512345678?", "Where is my order?"),
    ("Выставка ЭКСПО-2017 закрылась.", "Закрылась выставка Экспо-2017."),
    ("На Олимпиаде-80 было жарко.", "Олимпиада-80 прошла в жару."),
    ("The hall holds 3,000 people.", "There is room for 2,984 people in the hall."),
    ("It is about 60 miles from here.", "It lies about 100 km from here."),
    ("Built in 1974, it still stands.", "It was built in the 1970s and still stands."),
    ("She was five and a half months along.", "She was 5 1/2 months along."),
    ("COVID-19 spreads fast.", "Doctors say that SARS-CoV-2 spreads quickly."),
]


@pytest.mark.parametrize(("first", "second", "ours", "theirs"), DIFFERENT)
def test_a_differing_code_sign_or_value_is_a_conflict_in_the_texts_own_words(first, second, ours, theirs):
    conflict = decisive_conflicts((first, second))[0]
    assert (conflict.kind, conflict.second, conflict.first) in decisive_conflicts((second, first))
    if ours:
        assert (first[slice(*conflict.first)], second[slice(*conflict.second)]) == (ours, theirs)


@pytest.mark.parametrize("pair", SAME)
def test_format_rounding_and_a_value_of_something_else_are_no_conflict(pair):
    assert decisive_conflicts(pair) == []


@pytest.mark.parametrize(
    ("pair", "read"),
    [
        (("Forty-two ships sank", "Затонули сорок два судна"), ("42 ships sank", "Затонули 42 судна")),
        (("the twelfth house", "двенадцать домов"), None),
        (("three houses", "три дома"), None),
    ],
)
def test_a_large_number_in_the_words_of_two_languages_is_read_in_figures(pair, read):
    assert prepared(pair) == (read or pair)


FORMS = [
    "{}",
    "AB-{}",
    "{}X9",
    "0{}",
    "+7 916 {}",
    "v1.{}",
    "1.2.{}",
    "x.org/{}",
    "#{}",
    "${}",
    "{}.25",
]


@given(st.sampled_from(FORMS), st.integers(1, 10**22), st.data())
def test_changing_one_digit_is_always_a_conflict(form, number, data):
    digits = str(number)
    place = data.draw(st.integers(0, len(digits) - 1))
    digit = data.draw(st.sampled_from(sorted(set("0123456789") - {digits[place]})))
    changed = digits[:place] + digit + digits[place + 1 :]
    assert decisive_conflicts(tuple(f"Check {form.format(each)} for me." for each in (digits, changed)))


@given(st.tuples(*[st.text("0123456789 .,:/-+<>=@()aB№ф$%", max_size=30)] * 2))
def test_any_two_texts_can_be_compared_and_none_conflicts_with_itself(pair):
    assert decisive_conflicts((pair[0], pair[0])) == []
    assert all(0 <= start <= end <= len(pair[0]) for _, (start, end), _ in decisive_conflicts(pair))
    assert prepared(pair) == prepared(pair[::-1])[::-1]


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ('<div style="color: red"><p>Нет&nbsp;света</p><p>в доме</p></div>', "Нет света в доме"),
        ("Hello,<br>my key is lost<br/>", "Hello, my key is lost"),
        ("<p>Un<b>paid</b> bill<style>p {}</style><!-- seen --></p>", "Unpaid bill"),
        ('<p>See <a href="https://x.org/7">this</a></p>', "See this https://x.org/7"),
        ("Tom &amp; Jerry say &quot;hi&quot;", 'Tom & Jerry say "hi"'),
        (
            "Write to <kim@post.org> or <https://x.org/1>.<br>",
            "Write to <kim@post.org> or <https://x.org/1>.",
        ),
        ('<p>Ask <a href="mailto:kim@post.org">Kim</a><o:p></o:p></p>', "Ask Kim kim@post.org"),
        ("<p>2<sup>10</sup> bytes, <s>in stock</s></p>", "2^10 bytes, ~in stock~"),
        ('Why is <span class="note"></span> not shown?', None),
        ('Can I hide <div class="ad">this</div> on phones?', None),
        ("Should I use <div> or <span> here?", None),
        ("What does <b>x</b> do?", None),
        ("if a < b and c > d", None),
    ],
)
def test_an_html_fragment_is_read_as_it_is_shown_and_a_text_about_html_is_not(cell, shown):
    assert shown_text(cell) == (shown or cell)
