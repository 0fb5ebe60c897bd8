"""The differences that no model may overrule: in a code, in a sign, or in the value of one quantity."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from paraphrase.pairs import Pair, Span
from paraphrase.text.facts.codes import Code, matched_codes
from paraphrase.text.facts.quantities import differing_quantities
from paraphrase.text.facts.signs import differing_signs
from paraphrase.text.knowledge.stopwords import STOP_WORDS

NOWHERE = (0, 0)
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_IN_A_LIST = re.compile(r"(?i),|\b(?:and|or|и|или)\b")


class Conflict(NamedTuple):
    """What cannot both hold, by its characters in each text. A text that lacks the words has `NOWHERE`."""

    kind: str
    first: Span
    second: Span


def decisive_conflicts(pair: Pair) -> list[Conflict]:
    """Of two normalised texts. Swapping them only swaps the result.

    >>> decisive_conflicts(("Install Python 3.10", "Install Python 3.1"))
    [Conflict(kind='code', first=(15, 19), second=(15, 18))]
    >>> decisive_conflicts(("Call 8 (916) 123-45-67 at 3 p.m.", "Ring +79161234567 at 15:00"))
    []
    """
    if pair[1] < pair[0]:
        return [Conflict(kind, second, first) for kind, first, second in decisive_conflicts(pair[::-1])]
    agreeing, ours, theirs = matched_codes(pair)
    conflicts = list(_of_codes(pair, ours, theirs))
    settled = agreeing + [conflict[1:] for conflict in conflicts]
    # The figures of two unlike names, such as COVID-19 and SARS-CoV-2, are no quantities.
    names = ([code[2:] for code in codes if code.kind == "code"] for codes in (ours, theirs))
    settled += zip(*names, strict=False)
    rest = (
        blanked(pair[0], [spans[0] for spans in settled]),
        blanked(pair[1], [spans[1] for spans in settled]),
    )
    conflicts += map(Conflict._make, differing_quantities(rest))
    conflicts += [Conflict("sign", *spans) for spans in differing_signs(rest)]
    return sorted(conflicts or _in_the_same_words(pair, agreeing), key=lambda conflict: conflict.first)


def _of_codes(pair: Pair, ours: list[Code], theirs: list[Code]) -> Iterator[Conflict]:
    """A code that only one text has is a detail, and the model's to weigh."""
    for one in ours:
        if other := next((code for code in theirs if _are_rivals(pair, one, code)), None):
            theirs.remove(other)
            yield Conflict("number" if one.kind == "figures" else "code", one[2:], other[2:])


def _are_rivals(pair: Pair, one: Code, other: Code) -> bool:
    """Two codes of unlike shapes in unlike places may be two names of one thing: COVID-19 and SARS-CoV-2."""
    is_handle = "@" in (one.key[:1], other.key[:1])
    if one.kind != other.kind or (one.kind != "code" and not is_handle):
        return one.kind == other.kind
    around = [
        (text[: code.start].lower().split(), text[code.end :].lower().split())
        for text, code in zip(pair, (one, other), strict=True)
    ]
    if around[0] == around[1] or Levenshtein.distance(one.key, other.key) <= 2:
        return True
    shapes = {re.sub(r"\d", "0", re.sub(r"\D", "A", code.key)) for code in (one, other)}
    has_one_label = around[0][0][-1:] == around[1][0][-1:] != [] and around[0][0][-1] not in STOP_WORDS
    return not is_handle and (has_one_label or len(shapes) == 1)


def blanked(text: str, spans: list[Span]) -> str:
    characters = list(text) if spans else []
    for start, end in spans:
        characters[start:end] = "_" * (end - start)
    return "".join(characters) or text


def _in_the_same_words(pair: Pair, agreeing: list[tuple[Span, Span]]) -> list[Conflict]:
    """Where nothing but figures differ, each is set against the one in its place."""
    frames = [_FIGURE.split(text.lower()) for text in pair]
    if frames[0] != frames[1]:
        return []
    places = zip(*(_FIGURE.finditer(text) for text in pair), strict=True)
    changed = [(one, other) for one, other in places if not _may_be_one(one[0], other[0])]
    changed = [
        (one, other)
        for one, other in changed
        if not any(a <= one.start() < b and c <= other.start() < d for (a, b), (c, d) in agreeing)
    ]
    if len(changed) > 1 and sorted(one[0] for one, _ in changed) == sorted(other[0] for _, other in changed):
        between = pair[0][changed[0][0].end() : changed[-1][0].start()]
        if _IN_A_LIST.search(between) and len(between.split()) <= 2 * len(changed):
            return []
    return [Conflict("number", one.span(), other.span()) for one, other in changed]


def _may_be_one(one: str, other: str) -> bool:
    """The same value in another format, or with fewer decimals."""
    if re.sub(r",(?=\d{3})", "", one) == re.sub(r",(?=\d{3})", "", other):
        return True
    (whole, _, decimals), (their_whole, _, theirs) = (
        figure.replace(",", ".").partition(".") for figure in (one, other)
    )
    if len(decimals) == len(theirs) or "." in decimals + theirs or len(one + other) > 30:
        is_padded = max(len(whole), len(their_whole)) == 2 and whole.lstrip("0") == their_whole.lstrip("0")
        return decimals == theirs and (whole == their_whole or is_padded)
    gap = abs(float(f"{whole}.{decimals}0") - float(f"{their_whole}.{theirs}0"))
    return gap < 0.999 * 10 ** -min(len(decimals), len(theirs))
