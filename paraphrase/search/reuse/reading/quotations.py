"""Which text is quoted, and whether the writer says whose it is."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraphrase.io.documents.document import Document
from paraphrase.search.reuse.reading.credits import (
    ends_with_reference,
    has_reference,
    is_signature,
    names_author,
)
from paraphrase.search.reuse.reading.sentences import Sentence
from paraphrase.text.note_marks import AUTHOR_AND_YEAR, without_note_marks
from paraphrase.text.sentences import Span

# A quotation stays inside its paragraph, so that a stray mark cannot hide a page.
_QUOTATION = re.compile(
    r"""«(?:GO_ON[^«»]|«[^«»]{1,200}+»){1,3000}+»
    |[“„](?:GO_ON[^“”„]){1,3000}+[”“]
    |(?<!\w)"(?=\S)(?:GO_ON[^"]){1,3000}+"(?!\w)
    |(?<!\w)‘(?:GO_ON[^‘]){1,1500}?’(?!\w)""".replace("GO_ON", r"(?!\n[ \t\r]*\n)"),
    re.VERBOSE,
)
# Plain text sets a block off by indenting it, after a line that ends with a colon.
_INDENTED = re.compile(r"(?m)^\S.*:[ \t]*\r?\n(?:[ \t\r]*\n)?((?:(?:\t| {2})[ \t]*+\S.*\n?)++)")
_WORD, _NO_WORDS = re.compile(r"\w+"), re.compile(r"\W*")
_BRACKET = re.compile(r"[ .]*\([^()\n]{1,80}\)")
_WORDS_OF_A_TITLE, _WORDS_OF_AN_ATTRIBUTION = 3, 8
# A stanza or a sentence or two is short. Prose that stands as a paragraph of its own has less room.
_MOST_WORDS_OF_SHORT, _MOST_WORDS_OF_SHORT_PARAGRAPH, _LONGEST_VERSE = 40, 15, 60
_BESIDE = 200


class QuotedSentences(NamedTuple):
    """Places of sentences. A long quotation that credits no one is in neither set."""

    credited: frozenset[int]
    short: frozenset[int]


def quoted_sentences(document: Document, sentences: Sequence[Sentence]) -> QuotedSentences:
    text, starts = document.text, [sentence.start for sentence in sentences]
    credited, short = np.zeros((2, len(text)), bool)
    uncredited_words = 0
    for start, end in _quotations(document):
        first, last = max(bisect_right(starts, start) - 1, 0), max(bisect_left(starts, end) - 1, 0)
        if _is_credited(document, (start, end), sentences, first, last):
            credited[start:end] = True
        else:
            uncredited_words += len(_WORD.findall(text, start, end))
            short[start:end] = _is_short(text, start, end)
    # Marks around most of a text are a disguise, however finely it is cut.
    short &= uncredited_words <= max(_MOST_WORDS_OF_SHORT, len(text.split()) / 2)
    cited = _resting_on(credited, text, sentences)
    return QuotedSentences(cited, _resting_on(credited | short, text, sentences) - cited)


def _quotations(document: Document) -> Iterator[Span]:
    """In order. Those with no word between them are one."""
    text = document.text
    indented = [found.span(1) for found in _INDENTED.finditer(text)]
    spans = sorted(
        [*document.block_quotes, *indented, *(found.span() for found in _QUOTATION.finditer(text))]
    )
    for place, (start, end) in enumerate(spans, 1):
        if place < len(spans) and (spans[place][0] < end or _NO_WORDS.fullmatch(text, end, spans[place][0])):
            spans[place] = start, max(end, spans[place][1])
        else:
            yield start, end


def _is_credited(
    document: Document, span: Span, sentences: Sequence[Sentence], first: int, last: int
) -> bool:
    """By the rest of its sentences, by the one that leads up to it, or by a name on the line below."""
    text, (start, end) = document.text, span
    opening, close = min(sentences[first].start, start), max(sentences[last].end, end)
    if first and not _WORD.search(text, opening, start):
        lead = sentences[first - 1]
        is_near = span in document.block_quotes or "\n" not in text[lead.end : start]
        if lead.text.endswith((":", ",")) or (is_near and names_author(lead.text)):
            opening = lead.start
    if bracket := _BRACKET.match(text, end):
        close = max(close, bracket.end())
    opening, close = max(opening, start - _BESIDE), min(close, end + _BESIDE)
    before, after, quoted = text[opening:start], text[end:close], text[start:end]
    notes = document.note_marks[
        bisect_right(document.note_marks, opening) : bisect_right(document.note_marks, close + 1)
    ]
    # A mark deep inside may have been copied along with the text.
    has_note = any(not _WORD.search(text, max(note, start), end) or note <= start for note in notes)
    return (
        has_note
        or has_reference(f"{before} {text[end - 1 : close]}")
        or ends_with_reference(quoted)
        or names_author(f"{before} … {after}")
        or is_signature(text[end : end + _BESIDE])
        or (span in document.block_quotes and is_signature("\n" + quoted.rstrip().rpartition("\n")[2]))
    )


def _is_short(text: str, start: int, end: int) -> bool:
    before, after = text[max(start - 9, 0) : start].rstrip(" \t>"), text[end - 1 : end + 9].lstrip(' ."”»’')
    is_paragraph = before[-1:] in "\r\n" and any(edge in "\r\n" for edge in (after[:1], after[1:2]))
    is_prose = any(len(line) > _LONGEST_VERSE for line in text[start:end].splitlines())
    most = _MOST_WORDS_OF_SHORT_PARAGRAPH if is_paragraph and is_prose else _MOST_WORDS_OF_SHORT
    return len(_WORD.findall(text, start, end)) <= most


def _resting_on(is_quoted: NDArray[np.bool_], text: str, sentences: Sequence[Sentence]) -> frozenset[int]:
    """The sentences that are a quotation, with little more than the words that bring it in."""

    def rests(sentence: Sentence) -> bool:
        inside = sum(is_quoted[word.start()] for word in _WORD.finditer(text, sentence.start, sentence.end))
        outside = len(_WORD.findall(AUTHOR_AND_YEAR.sub("", without_note_marks(sentence.text)))) - inside
        if inside <= _WORDS_OF_A_TITLE:
            return bool(inside > 2 * outside)
        return bool(outside <= max(1.5 * inside, _WORDS_OF_AN_ATTRIBUTION))

    return frozenset(
        place for place, one in enumerate(sentences) if is_quoted[one.start : one.end].any() and rests(one)
    )


def rests_on_quotation(parts: tuple[list[str], list[str]], other: str) -> bool:
    return len(parts[0]) > len(parts[1])
