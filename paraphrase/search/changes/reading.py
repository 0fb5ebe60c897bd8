"""A document as the sentences that `diff` compares. Unlike a scan, it must see every figure and sign."""

import re
from bisect import bisect_right
from typing import NamedTuple

from paraphrase.errors import file_error
from paraphrase.io.documents.document import Document
from paraphrase.io.documents.markdown import without_markdown
from paraphrase.messages import Message
from paraphrase.models.scoring.long_text.whole import LONGEST_SENTENCE
from paraphrase.text.normalise import as_read, normalise
from paraphrase.text.sentences import paragraph_starts, pieces, sentence_spans

MAX_CHARACTERS, MAX_SENTENCES = 1_500_000, 30_000

# Items and notes are numbered anew when one is put in, which changes no meaning.
_ITEM = re.compile(r"(?:[-*•◦▪–—]|\(?\d{1,3}\)|\d{1,3}\.|\(?[a-zа-я]\))(?: +(?=\D)|$)")
_CLAUSE = re.compile(r"^\d{1,2}(?:\.\d{1,2}){1,3}\.?\s+(?=[A-ZА-ЯЁ][a-zа-яё ])", re.MULTILINE)
_FEWEST_CLAUSES = 3
_NOTE_MARK = re.compile(r"""(?:(?<=[.,;:!?»”"\]])|(?<=[^\W\d]{3}))\[\^?\d{1,3}\]""")
_DIVIDED_WORD = re.compile(r"(?<=[a-zа-яё])-\r?\n(?=[a-zа-яё])")
_SAYS_SOMETHING = re.compile(r"[^\s\-–—*_=|#•.,:;…~`'\"«»“”()]")


class Sentence(NamedTuple):
    """`text` is the span as a reader sees it, on one line, without markup or the number of its item."""

    start: int
    end: int
    text: str
    opens_paragraph: bool


def sentences_of(document: Document) -> list[Sentence]:
    text = document.text
    if len(text) > MAX_CHARACTERS:
        raise _too_long(document)
    breaks = paragraph_starts(text) if document.breaks is None else document.breaks
    clauses = [label.start() for label in _CLAUSE.finditer(text)]
    if has_clauses := len(clauses) >= _FEWEST_CLAUSES:
        breaks = sorted({*breaks, *clauses})
    sentences: list[Sentence] = []
    for span in sentence_spans(text, breaks):
        for start, end in pieces(text, span, LONGEST_SENTENCE):
            is_first = not sentences or bisect_right(breaks, start) > bisect_right(
                breaks, sentences[-1].start
            )
            written = without_markdown(text[start:end]) if document.is_markdown else text[start:end]
            read = as_read(normalise(_NOTE_MARK.sub("", _DIVIDED_WORD.sub("", written))))
            if is_first and (label := (has_clauses and _CLAUSE.match(read)) or _ITEM.match(read)):
                read = read[label.end() :]
            if _SAYS_SOMETHING.search(read):
                sentences.append(Sentence(start, end, read, is_first))
        if len(sentences) > MAX_SENTENCES:
            raise _too_long(document)
    if not sentences:
        raise file_error(document.name, Message("holds no text to compare"))
    return sentences


def _too_long(document: Document) -> Exception:
    cause = Message(
        "is too long to compare: the limit is {characters:,} characters and {sentences:,} sentences; "
        "compare it in parts",
        characters=MAX_CHARACTERS,
        sentences=MAX_SENTENCES,
    )
    return file_error(document.name, cause)
