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
    speaks_of_a_text,
)
from paraphrase.search.reuse.reading.quotation_marks import is_mainly_quoted, marked_spans
from paraphrase.search.reuse.reading.sentences import Sentence
from paraphrase.text.note_marks import AUTHOR_AND_YEAR, without_note_marks
from paraphrase.text.sentences import Span

_INDENT = re.compile(r"(?m)^(?:\t| {2})[ \t]*+\S")
_BLOCK = re.compile(r"(?m)^\S.*:[ \t\r]*\n(?:[ \t\r]*\n)?((?:(?:\t| {2}).{1,130}\n)*(?:\t| {2}).*)")
_WORD, _NO_WORDS = re.compile(r"\w+"), re.compile(r"\W*")
# Under a colon, lines that each start with a capital, though the line before has not ended a sentence.
_VERSE = re.compile(
    r":[ \t\r]*\n\s*+((?:LINE(?<![.:\s])[ \t\r]*\n\s*+)(?:LINE[ \t\r]*(?:\n\s*+|\Z)){1,40})".replace(
        "LINE", r"[.…]{0,3}[A-ZА-ЯЁ]\S*+ \S++ [^\r\n]{1,45}"
    )
)
_ENDED = re.compile(r"[.!?…]\W*\Z")
# A stanza is short, and so are a few sentences amid the writer's own. A paragraph of prose has less room.
_MOST_WORDS_OF_SHORT, _MOST_WORDS_AMID_OWN, _MOST_WORDS_OF_SHORT_PARAGRAPH = 40, 60, 15
_LONGEST_VERSE, _WORDS_OF_OWN = 60, 15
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
        if last + 1 < len(sentences) and not _WORD.search(text, end, sentences[last].end):
            last += _follows_on(text, sentences[last], sentences[last + 1])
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
    blocks = [(*span, True) for span in (*document.block_quotes, *_indented(text), *_verses(text))]
    spans = sorted([*blocks, *((*span, False) for span in marked_spans(text))])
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


def _verses(text: str) -> list[Span]:
    return [(found.start(1), found.start(1) + len(found[1].rstrip())) for found in _VERSE.finditer(text)]


def _leads_up(text: str, start: int, is_block: bool, before: Sentence) -> bool:
    """Whether the sentence before a quotation brings it in."""
    is_near = is_block or "\n" not in text[before.end : start]
    is_unfinished = not _ENDED.search(before.text[-9:])
    return before.text.endswith((":", ",")) or (is_near and (is_unfinished or names_author(before.text)))


def _follows_on(text: str, quoted: Sentence, after: Sentence) -> bool:
    """Whether the sentence after a quotation, in its paragraph, finishes it or says whose it was."""
    is_unfinished = not _ENDED.search(quoted.text[-9:])
    return "\n" not in text[quoted.end : after.start] and (is_unfinished or speaks_of_a_text(after.text))


def _is_credited(document: Document, span: Span, frame: Span, is_block: bool) -> bool:
    """By the rest of its `frame` of sentences, or by a name on the line below."""
    text, (start, end) = document.text, span
    opening = max(min(frame[0], start), start - _BESIDE)
    close = min(max(frame[1], end), end + _BESIDE)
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
    before = text[max(start - _BESIDE, 0) : start].rpartition("\n")[2]
    own = len(_WORD.findall(before + " " + text[end : end + _BESIDE].partition("\n")[0]))
    is_prose = any(len(line) > _LONGEST_VERSE for line in text[start:end].splitlines())
    most = _MOST_WORDS_AMID_OWN if own >= _WORDS_OF_OWN else _MOST_WORDS_OF_SHORT
    return len(_WORD.findall(text, start, end)) <= (
        most if own or not is_prose else _MOST_WORDS_OF_SHORT_PARAGRAPH
    )


def _resting_on(is_quoted: NDArray[np.bool_], text: str, sentences: Sequence[Sentence]) -> frozenset[int]:
    """The sentences that are a quotation, with little more than the words that bring it in."""

    def rests(sentence: Sentence) -> bool:
        inside = sum(is_quoted[word.start()] for word in _WORD.finditer(text, sentence.start, sentence.end))
        outside = len(_WORD.findall(AUTHOR_AND_YEAR.sub("", without_note_marks(sentence.text)))) - inside
        return is_mainly_quoted(int(inside), int(outside))

    return frozenset(
        place for place, one in enumerate(sentences) if is_quoted[one.start : one.end].any() and rests(one)
    )
