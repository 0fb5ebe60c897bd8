"""Sentence boundaries in Russian and English."""

import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import pairwise

from paraphrase.text.knowledge.stopwords import NEGATIONS, STOP_WORDS
from paraphrase.text.language import has_cyrillic
from paraphrase.text.morphology import analyser
from paraphrase.text.note_marks import CLOSING_MARKS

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
_AFTER_A_LETTER = re.compile(r"\b[A-ZА-ЯЁ]\.(?=\s+([A-ZА-ЯЁ][a-zа-яё]*+)(?!\.))")
_NO_SPACE = re.compile(r"(?<=[a-zа-яё]{3})[.!?](?=[A-ZА-ЯЁ][a-zа-яё]*\s)")
_INSIDE_A_REFERENCE = re.compile(r"\b(?:(?:pp?|pg|paras?|par|ch|vol|предл)\.\s+\d|et al\.\s+[(\[\d])")
# Things that are named by a letter, which is then no initial.
_LABEL = re.compile(
    r"\b(?:point|line|vertex|angle|vitamins?|hepatitis|plan|appendix|figure|table|type|group|class|grade"
    r"|option|letter|section|part|war|(?:точк|вершин|букв|групп|витамин|гепатит|приложени|пункт|вариант"
    r"|класс|тип|угл|прям|рисунк|таблиц)[а-я]{0,3}|угол)\s+\Z",
    re.IGNORECASE,
)
_CONNECTIVES = {"however", "after", "although", "many", "most", "later"}
_OPENERS = (STOP_WORDS | NEGATIONS | _CONNECTIVES) - {"may", "will", "ли"}  # Those three are surnames too.
_NAME_TAGS = {"Name", "Surn", "Patr"}
_CONTEXT = 20


def sentence_spans(text: str, breaks: Sequence[int] | None = None) -> Iterator[Span]:
    """Start and end of each sentence, in characters. A note mark stays with the sentence before it.

    No sentence crosses a paragraph's start. `breaks` gives those, where more than the line ends can tell.

    >>> text = "Health\\nJ. K. Rowling takes vitamin C. Doctors approve.[1] Dr. Li does.They all do."
    >>> [text[start:end] for start, end in sentence_spans(text)]
    ['Health', 'J. K. Rowling takes vitamin C.', 'Doctors approve.[1]', 'Dr. Li does.', 'They all do.']
    """
    for first, stop in pairwise([0, *(paragraph_starts(text) if breaks is None else breaks), len(text)]):
        paragraph, places = _unmarked(text, first, stop)
        for span in _across_references(paragraph, punctuated_spans(paragraph)):
            for start, end in _at_missed_ends(paragraph, *span):
                yield places[start], places[end]


def punctuated_spans(text: str) -> list[Span]:
    """The first cut: razdel's, less that after an English abbreviation.

    Stored pair models were fitted on exactly this, so a new rule goes into `sentence_spans`.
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


def _unmarked(text: str, first: int, stop: int) -> tuple[str, Sequence[int]]:
    """A span without the marks that hide its sentences' ends, and where each of its offsets is in `text`."""
    parts, places = [], array("l")
    for mark in CLOSING_MARKS.finditer(text, first, stop):
        gap = " " * text[mark.end() : mark.end() + 1].isalpha()
        parts += [text[first : mark.start()], gap]
        places.extend([*range(first, mark.start()), *[mark.end()] * len(gap)])
        first = mark.end()
    places.extend(range(first, stop + 1))
    return "".join(parts) + text[first:stop], places


def _across_references(text: str, spans: list[Span]) -> list[Span]:
    """Undoes the cuts in "(Kerr, p. 4)" and "Kerr et al. (2011)"."""
    inside = {found.end() - 1 for found in _INSIDE_A_REFERENCE.finditer(text)}
    joined: list[Span] = []
    for start, end in spans:
        joined.append((joined.pop()[0] if joined and start in inside else start, end))
    return joined


def _at_missed_ends(text: str, start: int, end: int) -> Iterator[Span]:
    """Cuts after a letter that is no initial, and at a full stop with no space after it."""
    cuts = [(found.end(), found.end()) for found in _NO_SPACE.finditer(text, start, end)]
    cuts += [
        (found.end(), found.start(1))
        for found in _AFTER_A_LETTER.finditer(text, start, end)
        if found.start() > start
        and _ends_sentence(text[max(found.start() - _CONTEXT, start) : found.start()], found[1])
    ]
    for stop, restart in sorted(cuts):
        yield start, stop
        start = restart
    yield start, end


def _ends_sentence(before: str, next_word: str) -> bool:
    """Whether a capital letter with a full stop ends its sentence, by the text on either side."""
    if _LABEL.search(before) or next_word.lower() in _OPENERS:
        return True
    if not has_cyrillic(next_word):
        return False
    parses = analyser().parse(next_word)
    if any(not parse.is_known or _NAME_TAGS & parse.tag.grammemes for parse in parses):
        return False
    # Many surnames are ordinary nouns and adjectives, such as Блок and Белый, but not plurals or pronouns.
    likeliest = parses[0].tag
    return bool(likeliest.POS not in ("NOUN", "ADJF") or {"plur", "Apro"} & likeliest.grammemes)
