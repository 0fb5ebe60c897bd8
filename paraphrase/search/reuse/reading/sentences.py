"""A document as the sentences that `scan` compares."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from paraphrase.errors import file_error
from paraphrase.io.documents.document import Document
from paraphrase.io.documents.markdown import without_markdown
from paraphrase.messages import Message
from paraphrase.search.reuse.reading.quotation_marks import is_mainly_quoted, marked_spans
from paraphrase.search.reuse.reading.visible_text import plain, visible
from paraphrase.text.note_marks import without_note_marks
from paraphrase.text.sentences import Span, pieces, sentence_spans

LONGEST_SENTENCE = 300
MAX_SENTENCES = 100_000
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_WORD = re.compile(r"\w+")
# Fewer words than this are a title or a phrase, and cannot make a long sentence match a source.
_WORDS_OF_A_QUOTATION = 7


@dataclass(frozen=True, slots=True)
class Sentence:
    """`text` is what is compared: the span as a reader sees it, without markup and note marks."""

    start: int
    end: int
    text: str


def sentences_of(document: Document) -> list[Sentence]:
    text, offsets = visible(document.text)
    sentences = []
    breaks = None if document.breaks is None else offsets.searchsorted(document.breaks).tolist()
    for span in _with_quotations_apart(text, sentence_spans(text, breaks)):
        for start, end in pieces(text, span, LONGEST_SENTENCE):
            written = without_markdown(text[start:end]) if document.is_markdown else text[start:end]
            if _TWO_LETTERS.search(compared := plain(without_note_marks(written))):
                sentences.append(Sentence(int(offsets[start]), int(offsets[end - 1]) + 1, compared))
        if len(sentences) > MAX_SENTENCES:
            cause = Message("a document may have at most {count:,} sentences", count=MAX_SENTENCES)
            raise file_error(document.name, cause)
    return sentences


def _with_quotations_apart(text: str, spans: Iterator[Span]) -> Iterator[Span]:
    """A quotation within much of the writer's own wording is cut out, so that each counts as what it is."""
    quotations = (
        one for one in marked_spans(text) if len(_WORD.findall(text, *one)) >= _WORDS_OF_A_QUOTATION
    )
    marks = [bound for quotation in quotations for bound in quotation]
    for start, end in spans:
        first, stop = bisect_right(marks, start), bisect_left(marks, end)
        parts = list(pairwise([start, *marks[first:stop], end]))
        words = [len(_WORD.findall(text, *part)) for part in parts] if first < stop else []
        inside = sum(words[1 - first % 2 :: 2])
        if not inside or is_mainly_quoted(inside, sum(words) - inside):
            yield start, end
            continue
        for cut, next_cut in parts:
            if part := text[cut:next_cut].lstrip(" ,.;:—–-\r\n"):
                yield next_cut - len(part), next_cut - len(part) + len(part.rstrip())
