"""Numbers in figures or in words, Russian or English, brought to one spelling."""

import re
from collections.abc import Sequence

_SMALL = [*range(21), *range(30, 100, 10)]
_NAMED = [
    (
        _SMALL,
        """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety""",
    ),
    (
        _SMALL[1:],
        """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
        fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth""",
    ),
    (
        [*_SMALL, *range(100, 1000, 100)],
        """ноль один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать
        четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать двадцать тридцать сорок
        пятьдесят шестьдесят семьдесят восемьдесят девяносто сто двести триста четыреста пятьсот шестьсот
        семьсот восемьсот девятьсот""",
    ),
    (
        _SMALL[1:],
        """первый второй третий четвертый пятый шестой седьмой восьмой девятый десятый одиннадцатый
        двенадцатый тринадцатый четырнадцатый пятнадцатый шестнадцатый семнадцатый восемнадцатый
        девятнадцатый двадцатый тридцатый""",
    ),
    (_SMALL[2:], "двое трое четверо пятеро шестеро семеро восьмеро девятеро десятеро"),
]
_VALUES: dict[str, float] = {"полтора": 1.5, "полторы": 1.5, "нуль": 0} | {
    word: value for values, words in _NAMED for value, word in zip(values, words.split(), strict=False)
}
_SCALES = {
    word: scale
    for scale, words in {
        12: "dozen дюжина",
        1e2: "hundred сотня",
        1e3: "thousand тысяча тыс",
        1e6: "million mln миллион млн",
        1e9: "billion bn bln миллиард млрд",
        1e12: "trillion триллион трлн",
    }.items()
    for word in words.split()
}
NUMBER_WORDS = frozenset(_VALUES | _SCALES)

SPACED_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3})+(?!\d)")
_COMMA_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_FIGURE = re.compile(r"((?:0|[1-9]\d{0,11})(?:[.,]\d{1,6})?)(?:st|nd|rd|th)?")


def _value(word: str) -> float | None:
    if _COMMA_THOUSANDS.fullmatch(word):
        word = word.replace(",", "")
    figure = _FIGURE.fullmatch(word)
    return float(figure[1].replace(",", ".")) if figure else _VALUES.get(word)


def read_number(words: Sequence[str], start: int) -> tuple[str, int]:
    """The number that begins at `start` of the lower-case lemmas, and where it ends.

    Times, codes and the like stay as they are written.

    >>> [read_number(text.split(), 0)[0] for text in ("two hundred and five", "2,5 млн", "1,500", "10:30")]
    ['205', '2500000', '1500', '10:30']
    """
    current = _value(words[start])
    if current is None and words[start] not in _SCALES:
        return words[start], start + 1
    end, total = start + (current is not None), 0.0
    current = 1.0 if current is None else current
    # A further word belongs to the number only if it is smaller than this: "twenty five", not "five twenty".
    room = _room(current) if words[start] in _VALUES else 0.0
    last_scale = float("inf")
    while end < min(len(words), start + 20):
        skipped = words[end] == "and" and room >= 100 and end + 1 < len(words)
        word = words[end + skipped]
        if word in _VALUES and 0 < _VALUES[word] < room and word != "second":
            current, room = current + _VALUES[word], _room(_VALUES[word])
        elif not skipped and current and _SCALES.get(word, last_scale) < last_scale:
            current, room = current * _SCALES[word], _SCALES[word]
            if room >= 1000:
                total, current, last_scale = total + current, 0.0, room
        else:
            break
        end += 1 + skipped
    return f"{total + current:.15g}", end


def _room(value: float) -> float:
    return 100 if value >= 100 else 10 if value >= 20 and value % 10 == 0 else 0
