"""The codes, numbers, addresses and signs of a row, which deleting it must not lose, whatever a model says.

This is stricter than a pair's verdict, to which a rounded value or a code in one text alone is a detail.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from paraphrase.pairs import Pair, Span
from paraphrase.text.facts.codes import matched_codes
from paraphrase.text.facts.conflicts import blanked, decisive_conflicts
from paraphrase.text.facts.fact import NO_UNIT, Fact
from paraphrase.text.facts.matching import facts_in, unmatched_facts
from paraphrase.text.facts.signs import SPELLINGS
from paraphrase.text.language import has_cyrillic
from paraphrase.text.normalise import as_read
from paraphrase.text.tokens import words

# A row's texts, one for each column that is compared.
Cells = tuple[str, ...]

_CASE_MAY_COUNT = re.compile(r"[a-z][A-Z]|\d[A-Z]|[A-Z]\d|/\S*[A-Z]")
_INNER_CAPITAL = re.compile(r"[a-z][A-Z]")
_CAPITALS = re.compile(r"\b[A-ZА-ЯЁ]{2,}\b|(?<=\w )[A-HJ-ZА-Ю]\b")
_FIGURE = re.compile(r"\d+(?:[.,:/]\d+)*|[²³¹⁰-₉¼-¾⅐-ↂ]+")
_SIGN = re.compile(
    r"""(?<=.)(?<![-=<>:;]) (?: [<>!=]= | <> | [<>=≥≤≠] ) (?![-=<>)(])   # Not an arrow or a smiley.
      | ± | && | \|\| | (?<=\w) (?: \+\+ | [+\#] ) (?!\w)
      | (?<=\w[ ]) [+*×^] (?=[ ]\w) | (?<=\w) [+*×^] (?=\w)
      | (?<![^\s(=]) (?<!\d[ ]) [-−] (?=[$€£]?\d)""",
    re.VERBOSE,
)
_UNIT_SIGN = re.compile("[%‰°$€£₽¥]")


def folded(text: str) -> str:
    """The same for texts that differ only in letter case, outside their codes and links.

    >>> folded("Open a.io/s/aB3 NOW")
    'open a.io/s/aB3 now'
    """
    if not _CASE_MAY_COUNT.search(text):
        return text.lower()
    return " ".join(part if _CASE_MAY_COUNT.search(part) else part.lower() for part in text.split())


def differ_in_particulars(pair: Pair) -> bool:
    """Of two normalised texts. Spacing and format are no difference.

    >>> differ_in_particulars(("Refund order 4471", "Refund my order"))
    True
    >>> differ_in_particulars(("Ring 8 916 123-45-67 at 3 p.m.", "Call +79161234567 at 15:00"))
    False
    """
    pair = as_read(pair[0]), as_read(pair[1])
    if pair[0] == pair[1]:
        return False
    agreeing, *lone_codes = matched_codes(pair)
    first, second = (blanked(text, [spans[side] for spans in agreeing]) for side, text in enumerate(pair))
    checks = (_differ_in_signs, _differ_in_letter_codes, _differ_in_values)
    return (
        any(lone_codes) or any(check((first, second)) for check in checks) or bool(decisive_conflicts(pair))
    )


def _signs(text: str) -> list[str]:
    return sorted(SPELLINGS.get(sign, sign) for sign in _SIGN.findall(text))


def _differ_in_signs(pair: Pair) -> bool:
    if _signs(pair[0]) != _signs(pair[1]):
        return True
    ours, theirs = (set(_UNIT_SIGN.findall(text)) for text in pair)
    return ours != theirs and words(pair[0].lower()) == words(pair[1].lower())


def _differ_in_letter_codes(pair: Pair) -> bool:
    """Each text has its own, as with the bookings QXJTRB and QXJTRD, or the passwords aBcd and abCd."""
    own = []
    for text, other in (pair, pair[::-1]):
        theirs = words(other)
        lowered = {word.lower() for word in theirs}
        capitals = [] if text.isupper() else _CAPITALS.findall(text)
        codes = {word for word in capitals if word.lower() not in lowered}
        codes |= {word for word in words(text) if _INNER_CAPITAL.search(word)}.difference(theirs)
        own.append(set(map(has_cyrillic, codes)))
    return bool(own[0] & own[1])


class _Figure(NamedTuple):
    """It `is_restated` if the other text has its value, in any notation."""

    written: str
    is_restated: bool
    has_unit: bool


def _differ_in_values(pair: Pair) -> bool:
    lone = [[fact for fact in facts if not fact.weak] for facts in unmatched_facts(pair)]
    # "Today" is often only a turn of phrase, so it counts only against another day.
    if all(lone) or any(fact.kind != "relative date" for fact in lone[0] + lone[1]):
        return True
    ours, theirs = (_own_figures(text, pair[1 - side], lone[side]) for side, text in enumerate(pair))
    if not all(figure.is_restated for figure in ours + theirs):
        return True
    # One value is not written in two ways in one notation: these are 03.04 and 04.03, or 3.10 and 3.1.
    shapes = [
        {_shape(figure) for figure in figures if not figure.written.isdecimal()} for figures in (ours, theirs)
    ]
    return bool(shapes[0] & shapes[1])


def _own_figures(text: str, other: str, lone: list[Fact]) -> list[_Figure]:
    """Those that the other text does not have as they are written."""
    theirs = set(_FIGURE.findall(other.replace(",", ".")))
    own = [figure for figure in _FIGURE.finditer(text.replace(",", ".")) if figure[0] not in theirs]
    restated = [fact for fact in facts_in(text) if fact not in lone] if own else []
    holders = (_holder(figure.span(), restated) for figure in own)
    return [
        _Figure(figure[0], fact is not None, fact is not None and fact.unit != NO_UNIT)
        for figure, fact in zip(own, holders, strict=True)
    ]


def _holder(span: Span, facts: list[Fact]) -> Fact | None:
    return next((fact for fact in facts if fact.start <= span[0] < fact.end), None)


def _shape(figure: _Figure) -> str:
    """$3.10 is $3.1, so with a unit the number of digits is a part of the notation."""
    return re.sub(r"\d" if figure.has_unit else r"\d+", "0", figure.written)


def _particulars(cells: Cells) -> tuple[frozenset[str], ...]:
    """Rough, and as written: rows that agree in this stand or fall together."""

    def of(text: str) -> frozenset[str]:
        facts = [text[fact.start : fact.end].lower() for fact in facts_in(text) if not fact.weak]
        cased = [part for part in text.split() if _CASE_MAY_COUNT.search(part)]
        return frozenset([*facts, *cased, *_FIGURE.findall(text), *_CAPITALS.findall(text)])

    return tuple(map(of, cells))


class Guard:
    """Says which of the `rows` may stand for one another, and remembers it for another threshold."""

    def __init__(self, rows: Sequence[Cells]) -> None:
        self._rows = rows
        self._agreeing: dict[tuple[int, int], bool] = {}
        self._particulars: dict[int, object] = {}

    def agree(self, one: int, other: int) -> bool:
        if (pair := (min(one, other), max(one, other))) not in self._agreeing:
            cells = zip(self._rows[one], self._rows[other], strict=True)
            self._agreeing[pair] = not any(map(differ_in_particulars, cells))
        return self._agreeing[pair]

    def particulars(self, row: int) -> object:
        if row not in self._particulars:
            self._particulars[row] = _particulars(self._rows[row])
        return self._particulars[row]
