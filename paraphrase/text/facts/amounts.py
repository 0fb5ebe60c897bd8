"""Numbers, fractions and measures, in figures or in words."""

import re
import unicodedata

from paraphrase.text.facts.fact import NO_UNIT, Fact, Found, Phrase, Unit, lemma_of
from paraphrase.text.facts.numbers import NUMBER_WORDS, read_number
from paraphrase.text.facts.units import CURRENCY_SIGNS, DEGREES, SHARE, TEMPERATURE_SCALES, UNITS

_PARTS = {
    "half": 2,
    "halves": 2,
    "quarter": 4,
    "quarters": 4,
    "половина": 2,
    "наполовину": 2,
    "треть": 3,
    "четверть": 4,
}
_ORDINALS = "third fourth fifth sixth seventh eighth ninth tenth"
_RUSSIAN_ORDINALS = "третий четвертый пятый шестой седьмой восьмой девятый десятый"
_DENOMINATORS = _PARTS | {
    word: number
    for words in (_ORDINALS, _ORDINALS.replace(" ", "s ") + "s", _RUSSIAN_ORDINALS)
    for number, word in enumerate(words.split(), 3)
}
_SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "dozen": 12, "миллион": 1e6, "миллиард": 1e9}
_GLUED_SCALES = {"k": 1e3, "m": 1e6}
_MONEY = ("dollars", "euros", "pounds")
_ARTICLES = ("a", "an")
_VULGAR_FRACTIONS = frozenset("½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞")
_FRACTION = re.compile(r"(\d)/([2-9]|10)")
_AND_A_HALF = ("and a half", "с половина", "½")
# These are more often turns of phrase than counts.
_WEAK = frozenset({"one", "first", "second", "один", "первый", "второй"})
OPENING_WORDS = NUMBER_WORDS.union(_PARTS, UNITS, _VULGAR_FRACTIONS, _DENOMINATORS, ["every", "каждый"])


def number_at(phrase: Phrase, place: int) -> tuple[float, int] | None:
    """The plain number that starts at `place`, and where it ends."""
    word = phrase.at(place)
    if word in NUMBER_WORDS or word[:1].isdigit():
        spelt, end = read_number(phrase.lemmas, place)
        if spelt != word or word.replace(".", "", 1).isdecimal():
            return float(spelt), end
    return None


def half_of(form: str) -> str | None:
    """The lemma of what a word such as «полчаса» is half of."""
    rest = form.removeprefix("полу" if form.startswith("получас") else "пол")
    return lemma_of(rest) if rest != form and len(rest) > 2 else None


def amount_at(phrase: Phrase, place: int) -> Found:
    """A measure may come in falling units: 1 hour 30 minutes."""
    found = _simple_amount(phrase, place)
    while found and found[0].unit.dimension and not found[0].weak:
        fact, end = found
        rest = _simple_amount(phrase, phrase.after(end, "and", "и"))
        if not rest or rest[0].weak or rest[0].unit.dimension != fact.unit.dimension:
            break
        smaller = rest[0].unit
        if rest[0].values[0] * smaller.size >= fact.unit.size or fact.unit.dimension == "share":
            break
        total = fact.values[0] * fact.unit.size / smaller.size + rest[0].values[0]
        found = Fact("amount", (total,), smaller, fact.start, rest[0].end), rest[1]
    return found


def _simple_amount(phrase: Phrase, place: int) -> Found:
    word = phrase.at(place)
    if not word:
        return None
    sign = word if word in CURRENCY_SIGNS else None
    start = place + bool(sign)
    fraction = _fraction(phrase, start)
    number = fraction or number_at(phrase, start)
    if number is None:
        return _without_a_number(phrase, place)
    value, end = number
    if fraction:
        whole = phrase.after(end, "of an", "of a", *_ARTICLES)
        if phrase.at(whole) in _SCALES:
            value, end, fraction = value * _SCALES[phrase.at(whole)], whole + 1, None
    elif (halved := phrase.after(end, *_AND_A_HALF)) > end:
        value, end = (
            (value + 0.5) * _SCALES.get(phrase.at(halved), 1),
            halved + (phrase.at(halved) in _SCALES),
        )
    elif phrase.at(end) in _GLUED_SCALES and (sign or phrase.at(end) == "k" or phrase.at(end + 1) in _MONEY):
        value, end = value * _GLUED_SCALES[phrase.at(end)], end + 1
    figure = phrase.span(start, end)

    named = phrase.after(end, "of an", "of a", *_ARTICLES) if fraction else end
    if sign:
        unit = UNITS[sign]
    elif phrase.at(end) == "г" and not 1000 < value < 2100:  # Otherwise it is a year.
        unit, end = UNITS["g"], end + 1
    elif phrase.after(end, "per cent") > end:
        unit, end = UNITS["%"], end + 2
    elif phrase.at(named) in UNITS and phrase.at(named) not in CURRENCY_SIGNS - {phrase.lemmas[-1]}:
        unit, end = UNITS[phrase.at(named)], phrase.after(named + 1, *_AND_A_HALF)
        value += 0.5 * (end > named + 1)
        if fraction or end > named + 1:
            return Fact("amount", (value,), unit, *phrase.span(place, end)), end
        if unit == DEGREES:
            unit, end = _temperature_scale(phrase, end)
    else:
        unit = SHARE if fraction else NO_UNIT
    is_weak = unit == NO_UNIT and end == start + 1 and word in _WEAK
    # A half or a quarter that is not "of" something is usually a part of a year or of a match.
    is_weak |= word in ("half", "quarter") and phrase.at(end) not in ("of", "the") and place > 0
    return Fact("amount", (value,), unit, *phrase.span(place, end), figure, is_weak), end


def _temperature_scale(phrase: Phrase, place: int) -> tuple[Unit, int]:
    if phrase.at(place) == "с" and phrase.at(place - 1) != "°":  # After «градусов», it is the preposition.
        return DEGREES, place
    ends = ((scale, phrase.after(place, *names)) for scale, names in TEMPERATURE_SCALES.items())
    return next(((scale, end) for scale, end in ends if end > place), (DEGREES, place))


def _fraction(phrase: Phrase, place: int) -> tuple[float, int] | None:
    word, following = phrase.at(place), phrase.at(place + 1)
    if word in _VULGAR_FRACTIONS:
        return unicodedata.numeric(word), place + 1
    if parts := _FRACTION.fullmatch(word):
        return int(parts[1]) / int(parts[2]), place + 1
    if word in ("every", "каждый") and (rank := 2 if following in ("second", "второй") else 0):
        return (1 / rank, place + 2) if word == "каждый" else None
    if word in ("every", "каждый") and following in _DENOMINATORS.keys() - _PARTS.keys():
        return 1 / _DENOMINATORS[following], place + 2
    if word in _ARTICLES and following in _DENOMINATORS:
        is_part = following in _PARTS or phrase.at(place + 2) in ("of", "")
        return (1 / _DENOMINATORS[following], place + 2) if is_part else None
    if word in _PARTS:
        return 1 / _PARTS[word], place + 1
    if word in _DENOMINATORS and following in ("часть", "доля"):
        return 1 / _DENOMINATORS[word], place + 2
    number = number_at(phrase, place)
    if number is None or not 0 < number[0] < 10 or word in _DENOMINATORS or word in _WEAK - {"one", "один"}:
        return None
    count, end = number
    if count < _DENOMINATORS.get(phrase.at(end), 0):
        return count / _DENOMINATORS[phrase.at(end)], end + 1
    if (tenth := phrase.after(end, "out of ten", "из десять")) > end:
        return count / 10, tenth
    among = phrase.after(end, "in every", "out of every", *["in"] * (word == "one"))
    if among > end and (whole := number_at(phrase, among)) and count < whole[0] <= 100:
        return count / whole[0], whole[1]
    return None


def _without_a_number(phrase: Phrase, place: int) -> Found:
    """«Полчаса», "a dozen", "an hour and a half", or a bare «неделю»."""
    word, end = phrase.at(place), place + 1
    half = half_of(phrase.forms[place])
    if word == "пол" and phrase.at(end) in UNITS:
        half, end = phrase.at(end), end + 1
    if half in UNITS:
        return Fact("amount", (0.5,), UNITS[half], *phrase.span(place, end)), end
    if half in _SCALES:
        span = phrase.span(place, end)
        unit = UNITS.get(phrase.at(end), NO_UNIT)
        end += unit != NO_UNIT
        return Fact("amount", (_SCALES[half] / 2,), unit, *phrase.span(place, end), span), end
    if (
        word in _ARTICLES
        and phrase.at(end) in (*_SCALES, "hundred")
        and (found := _simple_amount(phrase, end))
    ):
        fact, start = found[0], phrase.spans[place][0]
        return fact._replace(start=start, figure=fact.figure and (start, fact.figure[1])), found[1]
    named = place + (word in _ARTICLES)
    name = phrase.at(named)
    if name in UNITS and len(name) > 2 and (named > place or not name.isascii()) and name != "second":
        end = phrase.after(named + 1, *_AND_A_HALF)
        value = 1.0 + 0.5 * (end > named + 1)
        return Fact("amount", (value,), UNITS[name], *phrase.span(place, end), weak=value == 1), end
    return None
