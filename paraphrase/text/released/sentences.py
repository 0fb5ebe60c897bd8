"""Sentence boundaries in Russian and English."""

import re
from collections.abc import Iterator
from itertools import pairwise

Span = tuple[int, int]

_ENGLISH_ABBREVIATION = re.compile(
    r"\b(?:Mrs?|Ms|Dr|Prof|Sen|Rep|Gov|Gen|Col|Lt|Sgt|Capt|Rev|St|Mt|Jr|Sr|No|Fig|vs|e\.g|i\.e|[A-Z])\.$"
)
_LINE = re.compile(r"([^\r\n\f]*)(?:\r\n|[\r\n\f]|$)")
_LIST_ITEM = re.compile(r"[-*•–—]\s|\d{1,3}[.)]\s|\[\d{1,3}\]")
_WIDEST_WRAP = 130
_NARROWEST_WRAP = 30
# The splitter copies a sentence at each mark that does not end it, so it is given a block at a time.
_BLOCK = 5_000


def sentence_spans(text: str) -> list[Span]:
    """Start and end of each sentence, in characters.

    >>> sentence_spans("Dr. Li left. Он вернётся.")
    [(0, 12), (13, 25)]
    """
    from razdel import sentenize

    spans: list[Span] = []
    for offset, stop in pieces(text, (0, len(text)), _BLOCK):
        for sentence in sentenize(text[offset:stop]):
            if spans and _ENGLISH_ABBREVIATION.search(text, max(0, spans[-1][1] - 6), spans[-1][1]):
                spans[-1] = (spans[-1][0], offset + sentence.stop)
            elif sentence.text:
                spans.append((offset + sentence.start, offset + sentence.stop))
    return spans


def pieces(text: str, span: Span, longest: int) -> Iterator[Span]:
    """Cut a span that is too long, at the strongest mark in the later half of each piece.

    >>> list(pieces("one two, three four five", (0, 24), 15))
    [(0, 8), (9, 24)]
    """
    start, end = span
    while end - start > longest:
        room = min(longest, (end - start) * 2 // 3)  # Leaves no stub at the end.
        places = (text.rfind(mark, start + room // 3, start + room) for mark in (". ", "\n", "; ", ", ", " "))
        cut = next((place + 1 for place in places if place >= 0), start + room)
        yield start, start + len(text[start:cut].rstrip())
        start = cut + text[cut].isspace()
    yield start, end


def paragraph_starts(text: str) -> list[int]:
    """Where a line of plain text starts a paragraph, heading or list item, and is not merely wrapped.

    >>> paragraph_starts("Title\\nA line that was wrapped at the\\nRiver Thames.\\n\\nmore")
    [6, 51, 52]
    """
    lines = [(line.start(), line[1].strip()) for line in _LINE.finditer(text) if line[0]]
    starts = []
    for number, ((_, before), (start, line)) in enumerate(pairwise(lines)):
        width = max(len(near) for _, near in lines[max(0, number - 2) : number + 3])
        # Had the line been wrapped, the next word would not have fitted.
        has_room = len(before) + len(line.partition(" ")[0]) < 0.7 * max(width, _NARROWEST_WRAP)
        is_unwrapped = has_room or len(before) > _WIDEST_WRAP
        if not before or not line or _LIST_ITEM.match(line) or (is_unwrapped and line[0].isupper()):
            starts.append(start)
    return starts
