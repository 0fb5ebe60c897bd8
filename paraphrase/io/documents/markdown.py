"""Markdown documents."""

import re
from functools import cache
from typing import Any

from paraphrase.io.documents.document import Document, check_text
from paraphrase.io.documents.file import File
from paraphrase.io.documents.text import read_text

_LINE_END = re.compile(r"\r\n|\r|\n")
_NOTE_MARK = re.compile(r"(?<=[^\r\n])\[\^[\w-]+]")
_INLINE_MARKUP = re.compile(r"[*_`\[<&\\]")
_BLOCK_MARKUP = re.compile(r"^[ \t>]*(?:#{1,6} |[-*+] )?", re.MULTILINE)


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt()


def read_markdown(file: File) -> Document:
    """The text stays as it is in the file, so that offsets point into the file."""
    text = read_text(file).text
    check_text(file.name, text)
    line_starts = [0, *(end.end() for end in _LINE_END.finditer(text)), len(text)]
    tokens: list[Any] = []
    _markdown().block.parse(_LINE_END.sub("\n", text), _markdown(), {}, tokens)
    blocks = [(token.type, *(line_starts[line] for line in token.map)) for token in tokens if token.map]
    breaks = sorted({place for _, start, end in blocks for place in (start, end)})
    quotes = [(start, end) for kind, start, end in blocks if kind == "blockquote_open"]
    marks = tuple(found.start() for found in _NOTE_MARK.finditer(text))
    return Document(file.name, text, tuple(breaks), tuple(quotes), is_markdown=True, note_marks=marks)


def without_markdown(sentence: str) -> str:
    """What a reader would see.

    >>> without_markdown("> A *red* [car](cars.html)")
    'A red car'
    """
    sentence = _BLOCK_MARKUP.sub("", sentence)
    if not _INLINE_MARKUP.search(sentence):
        return sentence
    (inline,) = _markdown().parseInline(sentence)
    return "".join(
        token.content if token.type in ("text", "code_inline") else " " * token.type.endswith("break")
        for token in inline.children or ()
    )
