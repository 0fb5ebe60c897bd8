"""Two different values for one quantity. A rounded or approximate value is not a different one."""

import math
import re
from collections import Counter
from dataclasses import dataclass

from rapidfuzz.distance import DamerauLevenshtein

from paraphrase.pairs import Pair, Span
from paraphrase.text.facts.fact import NO_UNIT, Fact, lemma_of
from paraphrase.text.facts.matching import facts_in, unmatched_facts
from paraphrase.text.facts.numbers import NUMBER_WORDS
from paraphrase.text.knowledge.stopwords import STOP_WORDS
from paraphrase.text.knowledge.word_vectors import LENGTH, word_vectors
from paraphrase.text.knowledge.wordnet import base_form

_HEDGES = {
    0: r"about|around|roughly|approximately|some|estimated|in the region of|near|close to|circa"
    r"|около|примерно|приблизительно|порядка|где-то|в районе|оценкам,",
    1: r"no (?:less|fewer) than|(?<!no )more than|over|above|at least|exceed\w*|topp\w+|upwards of|не меньше"
    r"|не менее(?: чем)?|(?<!не )бол[еь]ш?е(?: чем)?|свыше|минимум|превы\w+|(?:крайней|меньшей) мере",
    -1: r"nearly|almost|no more than|(?<!no )(?:less|fewer) than|short of|under|below|up to"
    r"|as m(?:any|uch) as"
    r"|почти|не более(?: чем)?|(?<!не )мен[еь]ш?е(?: чем)?",
}
_HEDGE = {way: re.compile(rf"(?i)\b(?:{hedges})(?: \w{{1,3}})? ?$") for way, hedges in _HEDGES.items()}
_AND_MORE = re.compile(r"s\b|\+|-(?:odd|plus)| с лишним")
_DECADE = re.compile(r"0(?:'?s|-[ехм])")
_VAGUE = re.compile(r"(?i)^(?:сот(?:ни|ен)|тысячи|миллионы|hundreds|thousands)|dozen")
# How far the exact value may be from "about 200", and past "more than 200" or short of "nearly 200".
_ABOUT, _BEYOND = 0.1, 0.25
# The same for a bare "2,000".
_UNHEDGED = 0.02
_FIGURE = re.compile(r"\d+(?:[ ,.]\d{3})*(?:[.,:]\d+)?")
_DIGITS = re.compile(r"\d+(?:[ ,]\d{3}(?!\d))*(?:[.,]\d+)?")
# It is read as two facts, and neither is its value.
_MIXED_FRACTION = re.compile(r"\b\d{1,2} [1-7]/[2-8]\b")
_MOST_LONE_FIGURES = 3
# A thousand in one country, and a decimal in another.
_THOUSANDS = re.compile(r"\d[.,]\d{3}(?!\d)")
_WORD = re.compile(r"[^\W\d_]+")
_REACH, _WORDS_AROUND = 40, 2
_SAME_WORD = 0.55
# "$1.6 B" is read as 1.6, and the 5 of "5 to 7 million" as 5.
_OTHER_SCALE, _UNREAD_SCALE = (
    500,
    re.compile(
        r"(?: ?(?:[BMKb]|[mb]illions|bn|mn|bln|mln|trn|трлн)\b|-?милли| ?(?:[-–—]|to|and|до|и) ?[$€£]?\d)"
    ),
)


@dataclass(frozen=True)
class Quantity:
    """A fact in its text."""

    fact: Fact
    text: str

    @property
    def written(self) -> str:
        return self.text[self.fact.start : self.fact.end]

    @property
    def digits(self) -> str:
        return re.sub(r"\D", "", self.written)

    @property
    def value(self) -> float:
        return abs(self.fact.values[0]) * self.fact.unit.size

    @property
    def is_a_year(self) -> bool:
        return (
            self.fact.kind != "date" and self.written[:4] == self.digits and 1500 < self.fact.values[0] < 2100
        )

    @property
    def hedge(self) -> int | None:
        """0 for "about", 1 for "more than", -1 for "nearly"."""
        if _AND_MORE.match(self.text, self.fact.end):
            return 1
        before = self.text[max(self.fact.start - _REACH, 0) : self.fact.start].replace("~", "about ")
        return next((way for way, pattern in _HEDGE.items() if pattern.search(before)), None)

    @property
    def step(self) -> float:
        """The worth of its last written digit: a tenth of a billion in "4.7 billion"."""
        figures = _FIGURE.findall(self.written)
        if len(figures) != 1 or not int(self.digits or 0):
            is_scaled = not figures and self.fact.values[0] >= 1000
            return 10 ** math.floor(math.log10(self.value)) if is_scaled else self.fact.unit.size
        return self.value / int(self.digits)

    def follows(self, word: str) -> bool:
        return self.text[max(self.fact.start - _REACH, 0) : self.fact.start].lower().split()[-1:] == [word]

    def words(self, after: bool) -> list[str]:
        """The nearest content words on one side, within the clause."""
        start, end = self.fact.start, self.fact.end
        around = self.text[end : end + _REACH] if after else self.text[max(start - _REACH, 0) : start]
        found = _WORD.findall(re.split(r"[,;:()\d]|\. ", around)[0 if after else -1].lower())
        lemmas = [
            base_form(word) if word.isascii() else lemma_of(word) for word in found if word not in STOP_WORDS
        ]
        lemmas = [lemma for lemma in lemmas if lemma not in NUMBER_WORDS]
        return lemmas[:_WORDS_AROUND] if after else lemmas[-_WORDS_AROUND:]


def differing_quantities(pair: Pair) -> list[tuple[str, Span, Span]]:
    """Each as its kind, "number" or "date", and its place in the two texts.

    >>> differing_quantities(("It sold 230 cars.", "Sales were 320 cars."))
    [('number', (8, 11), (11, 14))]
    >>> differing_quantities(("It sold 230 cars for $4.68 million.", "Over 200 cars made $4.7 million."))
    []
    """
    ours, theirs = (
        [Quantity(fact, text) for fact in facts if _is_a_value(fact, text)]
        for text, facts in zip(pair, unmatched_facts(pair), strict=True)
    )
    for one in list(ours):
        if other := next((other for other in theirs if _rounds(one, other) or _rounds(other, one)), None):
            ours.remove(one)
            theirs.remove(other)
    found, are_alone, unpaired = [], len(ours) == len(theirs) == 1, list(theirs)
    for one in ours:
        if other := next((other for other in unpaired if _are_one_quantity(one, other, are_alone)), None):
            unpaired.remove(other)
            kind = "date" if "date" in (one.fact.kind, other.fact.kind) else "number"
            found.append((kind, (one.fact.start, one.fact.end), (other.fact.start, other.fact.end)))
    return found or _one_digit_apart(pair, (ours, theirs))


def _one_digit_apart(
    pair: Pair, disputed: tuple[list[Quantity], list[Quantity]]
) -> list[tuple[str, Span, Span]]:
    """Each text's only figure that the other lacks, whatever it is a part of: a score, a range, a date."""
    figures = [
        [(re.sub(r"\D", "", match[0]), match.span()) for match in _DIGITS.finditer(text)] for text in pair
    ]
    counts = [Counter(digits for digits, _ in found) for found in figures]
    lone: list[tuple[str, Span]] = []
    for side, text in enumerate(pair):
        spare, in_dispute = counts[side] - counts[1 - side], {each.fact for each in disputed[side]}
        if not 0 < len(spare) <= _MOST_LONE_FIGURES:
            return []
        agreed = [fact for fact in facts_in(text) if fact not in in_dispute and not fact.weak]
        places = {
            digits: span for digits, span in figures[side] if digits in spare and not _is_within(span, agreed)
        }
        if len(places) != 1:
            return []
        lone += places.items()
    (ours, here), (theirs, there) = lone
    return (
        [("number", here, there)]
        if _is_a_slip(ours, theirs) and (len(ours) > 1 or len(figures[0]) > 1)
        else []
    )


def _is_within(span: Span, facts: list[Fact]) -> bool:
    return any(fact.start <= span[0] < fact.end for fact in facts)


def _is_a_slip(digits: str, other: str) -> bool:
    return len(digits) == len(other) and DamerauLevenshtein.distance(digits, other) == 1


def _is_a_value(fact: Fact, text: str) -> bool:
    """Not "hundreds", nor "yesterday" or "last year", which depend on the day of writing."""
    written = text[fact.start : fact.end]
    is_named = (
        fact.kind == "relative date" and abs(fact.values[0]) <= 2 and not any(map(str.isdigit, written))
    )
    near = _MIXED_FRACTION.finditer(text, max(fact.start - _REACH, 0), fact.end + _REACH)
    is_a_part = any(found.start() <= fact.start < found.end() for found in near)
    is_a_part |= text[max(fact.start - 2, 0) : fact.start] == " ."
    return not (fact.weak or is_named or is_a_part or _VAGUE.search(written))


def _are_comparable(one: Quantity, other: Quantity) -> bool:
    if one.is_a_year or other.is_a_year:
        return one.is_a_year == other.is_a_year
    return one.fact.unit.dimension == other.fact.unit.dimension


def _rounds(rough: Quantity, exact: Quantity) -> bool:
    if rough.digits == exact.digits and any(_THOUSANDS.search(each.written) for each in (rough, exact)):
        is_scaled = [each.step > 1.5 * each.fact.unit.size for each in (rough, exact)]
        if is_scaled[0] == is_scaled[1] and _are_comparable(rough, exact):
            return True
    if rough.is_a_year and exact.is_a_year and _DECADE.match(rough.text, rough.fact.start + 3):
        return rough.digits[:3] == exact.digits[:3]
    if {rough.fact.kind, exact.fact.kind} & {"time", "date"} or rough.is_a_year or not rough.value:
        return False
    if NO_UNIT in (rough.fact.unit, exact.fact.unit):
        rough, exact = (Quantity(each.fact._replace(unit=NO_UNIT), each.text) for each in (rough, exact))
    elif not _are_comparable(rough, exact):
        return False
    gap = exact.value - rough.value
    if math.isclose(rough.value, exact.value, rel_tol=1e-12) and {rough.fact.kind, exact.fact.kind} != {
        "relative date"
    }:
        return True
    if rough.step > 1.001 * exact.step and -0.501 * rough.step <= gap < 0.999 * rough.step:
        return True
    # One digit apart, two figures with the same hedge, or with none, are more likely a slip than a rounding.
    if rough.hedge is None or rough.hedge == exact.hedge or (rough.follows("to") and exact.follows("до")):
        if _is_a_slip(rough.digits, exact.digits):
            return False
        if rough.hedge != 0:
            zeros = len(rough.digits) - len(rough.digits.rstrip("0"))
            return zeros > 1 and abs(gap) <= min(rough.step * 10**zeros / 2, _UNHEDGED * rough.value)
    if rough.hedge == 0:
        return abs(gap) <= _ABOUT * rough.value
    return 0 < gap * rough.hedge <= _BEYOND * rough.value


def _are_one_quantity(one: Quantity, other: Quantity, are_alone: bool) -> bool:
    """By the words around them, or because nothing else is left for either to be."""
    is_a_slip = _is_a_slip(one.digits, other.digits)
    is_other_unit = one.fact.values == other.fact.values and one.fact.unit != other.fact.unit
    is_other_unit &= not any(each.written.split()[-1] in STOP_WORDS for each in (one, other))
    if not (_are_comparable(one, other) or is_other_unit or (is_a_slip and are_alone)):
        return False
    smaller, larger = sorted((one, other), key=lambda each: each.value)
    if larger.value > _OTHER_SCALE * smaller.value and _UNREAD_SCALE.match(smaller.text, smaller.fact.end):
        return False
    if is_a_slip and (are_alone or len(one.digits) > 2):
        return True
    before, after = (_share_a_word(one.words(side), other.words(side)) for side in (False, True))
    if are_alone:
        has_a_unit = one.fact.unit != NO_UNIT and not one.is_a_year
        return bool(before or after) or (has_a_unit and not (before is False and after is False))
    is_counted = one.fact.unit == NO_UNIT and not one.is_a_year
    return (before is not False or is_counted) and after is not False and bool(before or after)


def _share_a_word(ours: list[str], theirs: list[str]) -> bool | None:
    """In either language. None where a text has no word there."""
    if not ours or not theirs:
        return None
    cosines = word_vectors(ours) @ word_vectors(theirs).T / LENGTH**2
    return not set(ours).isdisjoint(theirs) or bool(cosines.max() >= _SAME_WORD)
