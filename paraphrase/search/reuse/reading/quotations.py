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
_INDENT = re.compile(r"(?m)^(?:\t| {2})[ \t]*+\S")
_BLOCK = re.compile(r"(?m)^\S.*:[ \t\r]*\n(?:[ \t\r]*\n)?((?:(?:\t| {2}).{1,130}\n)*(?:\t| {2}).*)")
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
    for start, end, is_block in _quotations(document):
        first, last = max(bisect_right(starts, start) - 1, 0), max(bisect_left(starts, end) - 1, 0)
        if first and not _WORD.search(text, starts[first], start):
            first -= _leads_up(text, start, is_block, sentences[first - 1])
        if _is_credited(document, (start, end), (starts[first], sentences[last].end), is_block):
            credited[start:end] = True
        else:
            uncredited_words += len(_WORD.findall(text, start, end))
            short[start:end] = _is_short(text, start, end)
    # Marks around most of a text are a disguise, however finely it is cut.
    short &= uncredited_words <= max(_MOST_WORDS_OF_SHORT, len(text.split()) / 2)
    cited = _resting_on(credited, text, sentences)
    return QuotedSentences(cited, _resting_on(credited | short, text, sentences) - cited)


def _quotations(document: Document) -> Iterator[tuple[int, int, bool]]:
    """In order, with whether each is set off as a block. Those with no word between them are one."""
    text = document.text
    blocks = [(*span, True) for span in (*document.block_quotes, *_indented(text))]
    spans = sorted([*blocks, *((*found.span(), False) for found in _QUOTATION.finditer(text))])
    for place, (start, end, is_block) in enumerate(spans, 1):
        if place < len(spans) and (spans[place][0] < end or _NO_WORDS.fullmatch(text, end, spans[place][0])):
            spans[place] = start, max(end, spans[place][1]), is_block or spans[place][2]
        else:
            yield start, end, is_block


def _indented(text: str) -> list[Span]:
    """Plain text's blocks: one paragraph under a colon, unless ordinary paragraphs are indented too."""
    blocks = [found.span(1) for found in _BLOCK.finditer(text)]
    lines = sum(len(_INDENT.findall(text, *span)) for span in blocks)
    return blocks if blocks and lines == len(_INDENT.findall(text)) else []


def _leads_up(text: str, start: int, is_block: bool, before: Sentence) -> bool:
    """Whether the sentence before a quotation brings it in."""
    is_near = is_block or "\n" not in text[before.end : start]
    return before.text.endswith((":", ",")) or (is_near and names_author(before.text))


def _is_credited(document: Document, span: Span, frame: Span, is_block: bool) -> bool:
    """By the rest of its `frame` of sentences, or by a name on the line below."""
    text, (start, end) = document.text, span
    bracket = _BRACKET.match(text, end)
    opening = max(min(frame[0], start), start - _BESIDE)
    close = min(max(frame[1], bracket.end() if bracket else end), end + _BESIDE)
    before, quoted, marks = text[opening:start], text[start:end], document.note_marks
    notes = marks[bisect_right(marks, opening) : bisect_right(marks, close + 1)]
    return (
        # A note deep inside may have been copied along with the text.
        any(note <= start or not _WORD.search(text, note, end) for note in notes)
        or has_reference(f"{before} {text[end - 1 : close]}")
        or ends_with_reference(quoted)
        or names_author(f"{before} … {text[end:close]}")
        or is_signature(text[end : end + _BESIDE])
        or (is_block and is_signature("\n" + quoted.rstrip().rpartition("\n")[2]))
    )


def _is_short(text: str, start: int, end: int) -> bool:
    before, after = text[max(start - 9, 0) : start].rstrip(" \t>"), text[end : end + 9].lstrip(" .")
    is_paragraph = before[-1:] in "\r\n" and after[:1] in "\r\n"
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
