"""The facts of two texts side by side: which agree, and how to spell those alike."""

import math
from collections.abc import Iterator
from functools import lru_cache

from paraphrase.text.facts import amounts, times
from paraphrase.text.facts.fact import NO_UNIT, TOKEN, Fact, Phrase, lemma_of
from paraphrase.text.facts.units import DEGREES
from paraphrase.text.language import is_russian

_READERS = (times.date_at, times.time_at, times.relative_date_at, amounts.amount_at)
_OPENING_WORDS = amounts.OPENING_WORDS | times.OPENING_WORDS
# A fact may also begin with one of these, a word or two before a telling one: "in a week".
_LEAD_INS = frozenset({"a", "an", "the", "in", "через", "без", "пол"})
_BEFORE_AN_HOUR = (" at ", " by ", " until ", " till ", " в ", " к ", " до ")
_SMALL_NUMBER = 10
_ROUGH_TOLERANCE = 0.025
_DEGREES_OF_ROUNDING = 0.5
# Matching is quadratic, so in a table of figures only the first that differ are compared.
_MOST_COMPARED = 50
_LONGEST_REMEMBERED = 1000


@lru_cache(maxsize=1 << 16)
def _is_telling(token: str) -> bool:
    half = amounts.half_of(token.lower())
    return token[0].isdigit() or lemma_of(token) in _OPENING_WORDS or half in _OPENING_WORDS


def facts_in(text: str) -> tuple[Fact, ...]:
    """
    >>> [(fact.kind, fact.values) for fact in facts_in("Two thirds left at 3 p.m. yesterday")][1:]
    [('time', (900,)), ('relative date', (-1,))]
    """
    return _remembered(text) if len(text) <= _LONGEST_REMEMBERED else _read(text)


def _read(text: str) -> tuple[Fact, ...]:
    if not any(map(_is_telling, TOKEN.findall(text))):
        return ()
    facts = []
    for phrase in _phrases(text):
        is_telling, done = list(map(_is_telling, phrase.forms)), 0
        for place, lemma in enumerate(phrase.lemmas):
            if place < done or not (
                is_telling[place] or (lemma in _LEAD_INS and any(is_telling[place : place + 3]))
            ):
                continue
            if found := next(filter(None, (read(phrase, place) for read in _READERS)), None):
                facts.append(found[0])
                done = found[1]
    return tuple(facts)


_remembered = lru_cache(maxsize=1 << 13)(_read)


def _phrases(text: str) -> Iterator[Phrase]:
    phrase, end = Phrase([], [], []), 0
    for token in TOKEN.finditer(text):
        gap = text[end : token.start()]
        # A year follows its date after a comma, and a unit may follow «тыс.» after a full stop.
        goes_on = (gap == ", " and len(token[0]) == 4 and token[0].isdecimal()) or (
            gap == ". " and (token[0].islower() or phrase.at(len(phrase.lemmas) - 1) in times.MONTHS)
        )
        if gap not in ("", " ", "-") and not goes_on:
            yield phrase
            phrase = Phrase([], [], [])
        phrase.lemmas.append(lemma_of(token[0]))
        phrase.forms.append(token[0].lower())
        phrase.spans.append(token.span())
        end = token.end()
    yield phrase


def _agree(one: Fact, other: Fact) -> bool:
    if NO_UNIT in (one.unit, other.unit):  # "aged 25" against "25 years old".
        bare, full = (one, other) if one.unit == NO_UNIT else (other, one)
        if full.kind == "time" or (full.kind == "relative date" and abs(full.values[0]) < 3):
            return False
        if full.kind == "date":
            return bare.values[0] in divmod(full.values[0], times.A_YEAR)
        return math.isclose(bare.values[0], abs(full.values[0]))
    if one.unit.dimension != other.unit.dimension:
        return False
    if DEGREES in (one.unit, other.unit):  # On whichever scale the other text names.
        return one.values == other.values
    if one.unit.zero != other.unit.zero:
        ours, theirs = (fact.values[0] * fact.unit.size + fact.unit.zero for fact in (one, other))
        return abs(ours - theirs) <= _DEGREES_OF_ROUNDING
    if one.kind == "date":
        values = [*one.values, *other.values]
        whole = math.inf if min(values) > times.A_YEAR else times.A_YEAR
        return any(ours % whole == theirs % whole for ours in one.values for theirs in other.values)
    if one.kind == other.kind == "relative date" and 0 in one.values and one.unit != other.unit:
        return False  # "Today" is not "this year".
    is_rough = one.unit != other.unit and (one.unit.inexact or other.unit.inexact)
    return any(
        math.isclose(
            ours * one.unit.size, theirs * other.unit.size, rel_tol=_ROUGH_TOLERANCE if is_rough else 1e-9
        )
        for ours in one.values
        for theirs in other.values
    )


def _is_hour_of(text: str, number: Fact, time: Fact) -> bool:
    """As in "at nine" against "21:00"."""
    if time.kind != "time" or number.unit != NO_UNIT or not 0 < number.values[0] <= 24:
        return False
    is_introduced = f" {text[max(number.start - 7, 0) : number.start]}".lower().endswith(_BEFORE_AN_HOUR)
    return is_introduced and any((60 * number.values[0] - at) % times.HALF_A_DAY == 0 for at in time.values)


def _state_the_same(pair: tuple[str, str], one: Fact, other: Fact) -> bool:
    if one.kind == other.kind == "time" and (pair[0][one.end - 1] + pair[1][other.end - 1]).isdigit():
        return one.values[0] == other.values[0]  # Two timetable figures are on one clock: 9:00 is not 21:00.
    return _agree(one, other) or _is_hour_of(pair[0], one, other) or _is_hour_of(pair[1], other, one)


def _matched(pair: tuple[str, str]) -> tuple[list[tuple[Fact, Fact]], list[Fact], list[Fact]]:
    """The facts that agree in different spellings, then each text's facts that agree with none."""
    found = [facts_in(text) for text in pair]
    spelt = [
        [text[fact.start : fact.end].lower() for fact in facts]
        for text, facts in zip(pair, found, strict=True)
    ]
    shared = set(spelt[0]) & set(spelt[1])
    ours, theirs = (
        [fact for fact, words in zip(facts, spellings, strict=True) if words not in shared][:_MOST_COMPARED]
        for facts, spellings in zip(found, spelt, strict=True)
    )
    agreeing = []
    for one in list(ours):
        for other in theirs:
            if _state_the_same(pair, one, other):
                agreeing.append((one, other))
                ours.remove(one)
                theirs.remove(other)
                break
    return agreeing, ours, theirs


def unmatched_facts(pair: tuple[str, str]) -> tuple[list[Fact], list[Fact]]:
    """Each text's facts that the other text does not state, in any notation."""
    _, ours, theirs = _matched(pair)
    return ours, theirs


def with_translated_numbers_in_figures(pair: tuple[str, str]) -> tuple[str, str]:
    """Networks know the small numbers of two languages for the same, but not the large ones.

    >>> in_one_notation(with_translated_numbers_in_figures(("two hundred cats", "двести кошек")))
    ('200 cats', '200 кошек')
    """
    first = pair[0]
    for facts in reversed(_matched(pair)[0]) if is_russian(first) != is_russian(pair[1]) else ():
        spelt = [text[slice(*fact.figure or (0, 0))] for text, fact in zip(pair, facts, strict=True)]
        value, span = facts[0].values[0], facts[0].figure
        are_cardinal = all(words[-1:].isalpha() and not _is_ordinal(words) for words in spelt)
        is_in_words = are_cardinal and not any(map(str.isdigit, "".join(spelt)))
        if span and is_in_words and facts[0].kind == "amount" and value == facts[1].values[0] > _SMALL_NUMBER:
            first = f"{first[: span[0]]}{value:.12g}{first[span[1] :]}"
    return first, pair[1]


def _is_ordinal(words: str) -> bool:
    return lemma_of(words.split()[-1]).endswith(("th", "first", "second", "third", "ый", "ой", "ий"))


def in_one_notation(pair: tuple[str, str]) -> tuple[str, str]:
    """Where both texts state a fact in different notations, write it the plainer way in both.

    >>> in_one_notation(("Three hundred left at 3 p.m. sharp", "300 went at 15:00"))
    ('300 left at 15:00 sharp', '300 went at 15:00')
    >>> in_one_notation(("Ждать полчаса", "Ждать 30 минут"))
    ('Ждать 30 минут', 'Ждать 30 минут')
    """
    edits: tuple[list[tuple[int, int, str]], ...] = [], []
    for facts in _matched(pair)[0]:
        if (respelling := _respelling(pair, facts)) is not None:
            edits[respelling[0]].append(respelling[1:])
    texts = list(pair)
    for side in (0, 1):
        for start, end, words in sorted(edits[side], reverse=True):
            # The dot of "p.m." may also be the sentence's own.
            ends_sentence = end == len(pair[side]) and pair[0][-1] == pair[1][-1] == "." != words[-1]
            texts[side] = texts[side][:start] + words + "." * ends_sentence + texts[side][end:]
    return texts[0], texts[1]


def _respelling(pair: tuple[str, str], facts: tuple[Fact, Fact]) -> tuple[int, int, int, str] | None:
    """Which text changes, the span that changes, and its new words."""
    one, other = facts
    has_one_unit = one.unit == other.unit or NO_UNIT in (one.unit, other.unit)
    # A figure is respelt apart from its unit, unless the unit is a sign in just one of the texts: £30.
    has_one_sign = one.unit == other.unit and (pair[0][one.start] in "$€£") != (pair[1][other.start] in "$€£")
    figures = (
        (one.figure, other.figure)
        if one.figure and other.figure and has_one_unit and not has_one_sign
        else None
    )
    if figures:
        spans = figures
    elif one.kind == other.kind or {one.kind, other.kind} == {"amount", "time"}:
        spans = (one.start, one.end), (other.start, other.end)
    else:
        return None
    spelt = [text[start:end] for text, (start, end) in zip(pair, spans, strict=True)]
    # One may say more than the other: the year of a date, or the part of a day in "last night".
    says_more = one.kind == "date" and (one.values[0] > times.A_YEAR) != (other.values[0] > times.A_YEAR)
    says_more |= one.kind == "relative date" and any(words.endswith(("tonight", " night")) for words in spelt)
    if says_more or spelt[0].lower() == spelt[1].lower():
        return None
    plainness = [(not any(map(str.isdigit, words)), sum(map(str.isalpha, words)), words) for words in spelt]
    kept = int(plainness[1] < plainness[0])
    words, fact, russian = spelt[kept], facts[kept], is_russian(pair[1 - kept])
    if plainness[kept][0] and figures:
        return None  # Both are in words, and may differ as "three" and "third" do.
    if plainness[kept][1] and is_russian(pair[kept]) != russian:
        if fact.kind != "amount" or has_one_unit or not fact.unit.english:
            return None
        words = f"{fact.values[0]:.10g} {fact.unit.russian if russian else fact.unit.english}"
    return 1 - kept, *spans[1 - kept], words
