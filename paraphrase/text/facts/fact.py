"""One stated amount, time or date, and the words of a text as the readers of facts see them."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from paraphrase.text.facts.numbers import NUMBER_WORDS
from paraphrase.text.language import has_cyrillic
from paraphrase.text.morphology import russian_lemma

Kind = Literal["amount", "time", "date", "relative date"]

TOKEN = re.compile(
    r"\d{4}-\d\d-\d\d|(?<![\d.,])\d{1,3}(?: \d{3})+(?!\d)|\d+(?:[.,:/]\d+)*(?:st|nd|rd|th|-[а-я]{1,2}\b)?"
    r"|[ap]\.m\b\.?|[^\W\d_]+(?:['’][^\W\d_]+)?|[%$€£₽°]",
    re.IGNORECASE,
)
_ORDINAL_ENDING = re.compile(r"-[а-я]+$")
# pymorphy3's likeliest reading of these is another word.
_LEMMAS = {"сорока": "сорок", "три": "три", "семью": "семья", "полу": "полу", "лет": "год", "дне": "дно"}
_LEMMAS |= {"суток": "сутки", "часов": "час", "часа": "час", "часам": "час", "часах": "час", "часы": "часы"}
_LEMMAS |= {"трети": "треть", "третей": "треть", "треть": "треть", "ста": "сто", "мин": "мин", "см": "см"}


class Unit(NamedTuple):
    """`size` and `zero` are in the dimension's base unit. An `inexact` one converts roughly, as miles do."""

    dimension: str
    size: float
    english: str
    russian: str
    inexact: bool = False
    zero: float = 0


NO_UNIT = Unit("", 1, "", "")


class Fact(NamedTuple):
    """`start` and `end` count characters, and `figure` spans the number without its unit.

    `values` are the possible readings, in `unit`. A `weak` fact may be only a turn of phrase ("one of them",
    "a day"): it can agree with another fact, and is never in conflict with one.
    """

    kind: Kind
    values: tuple[float, ...]
    unit: Unit
    start: int
    end: int
    figure: tuple[int, int] | None = None
    weak: bool = False


@lru_cache(maxsize=1 << 16)
def lemma_of(token: str) -> str:
    form = token.lower().replace("ё", "е").replace("’", "'")
    if form[0].isdigit():
        return _ORDINAL_ENDING.sub("", form.replace(" ", ""))
    if not has_cyrillic(form):
        return form.replace(".", "").removesuffix("'s")
    if form in _LEMMAS or form in NUMBER_WORDS or len(form) <= 2 or len(form) > 40:
        return _LEMMAS.get(form, form)
    return russian_lemma(form)


@dataclass(frozen=True)
class Phrase:
    """Words with no punctuation between them. No fact reaches past a phrase."""

    lemmas: list[str]
    forms: list[str]
    spans: list[tuple[int, int]]

    def at(self, place: int) -> str:
        return self.lemmas[place] if 0 <= place < len(self.lemmas) else ""

    def after(self, place: int, *wordings: str) -> int:
        """Where the first of the wordings that stands at `place` ends, or `place` if none does."""
        for wording in wordings:
            if self.lemmas[place : place + len(parts := wording.split())] == parts:
                return place + len(parts)
        return place

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.spans[start][0], self.spans[end - 1][1]


# A fact, and the place of the first word after it.
Found = tuple[Fact, int] | None
