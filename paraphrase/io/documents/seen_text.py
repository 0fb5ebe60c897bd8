"""Collecting a document's paragraphs from its markup, as a reader sees them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from paraphrase.io.documents.document import ANY_MARK, Document, Mark, check_length
from paraphrase.io.documents.file import File
from paraphrase.io.documents.visibility import Concealed, Look, Piece, as_superscript
from paraphrase.io.documents.vocabulary import words_of

# Hair spaces and their kin stay, since they may lie inside a word.
_SPACES = re.compile(r"[^\S\u2006\u2008-\u200a\u202f\u205f]+")
_SPACE_BEFORE_MARK = re.compile(f" (?={ANY_MARK.pattern})")
_STYLE_ROLES = {
    Mark.QUOTE: re.compile("quot|цитат|block text", re.IGNORECASE),
    Mark.CONTENTS: re.compile(r"^(toc|contents|оглавление|содержание) ?(\d|heading)", re.IGNORECASE),
}
INTRODUCTION = re.compile(r"[:.,;!?…\])»”\"¹²³⁰⁴-⁹]\W*$")
_LEAST_QUOTE_INDENT = 12
_MOST_PARAGRAPHS_IN_A_QUOTE = 4
_MOST_WORDS_IN_A_RUNNING_HEAD = 11
# Where a picture behind the text ends is known only after layout. A cover page has about this many.
_PARAGRAPHS_OVER_A_PICTURE = 25


class _Paragraph(NamedTuple):
    text: str
    role: Mark | None = None
    indent: float | None = None


def role_of_style(name: str) -> Mark | None:
    return next((role for role, pattern in _STYLE_ROLES.items() if pattern.search(name)), None)


class SeenText:
    """A reader adds text piece by piece, and says where each paragraph ends."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._concealed = Concealed()
        self._inner_tricks: list[str] = []
        self._paragraphs: list[_Paragraph] = []
        self._pieces: list[Piece] = []
        self._length = self._paragraphs_over_picture = 0
        self._notes_start: int | None = None

    def add(self, text: str | None, look: Look) -> None:
        if text:
            how = "" if look.concealment == "white" and self._paragraphs_over_picture else look.concealment
            text = ANY_MARK.sub("", text)
            self._pieces.append((as_superscript(text) if look.is_raised else text, how))

    def mark(self, mark: Mark) -> None:
        self._pieces.append((mark, ""))

    def picture_lies_behind(self) -> None:
        """So what is the colour of the page may still be seen, here and for a while."""
        self._paragraphs_over_picture = _PARAGRAPHS_OVER_A_PICTURE

    def end_paragraph(self, role: Mark | None = None, indent: float | None = None) -> None:
        """`indent` is the left one in points, of running text only: not a list, a table or a centred line."""
        if not self._pieces:
            return
        text = _SPACE_BEFORE_MARK.sub("", _SPACES.sub(" ", self._concealed.removed_from(self._pieces)))
        self._pieces.clear()
        rest = text.lstrip(" " + "".join(Mark))
        if self._paragraphs and (marks := text[: len(text) - len(rest)].replace(" ", "")):
            self._paragraphs[-1] = self._paragraphs[-1]._replace(text=self._paragraphs[-1].text + marks)
        if rest := rest.strip():
            self._length += len(rest)
            check_length(self._file.name, self._length)
            self._paragraphs.append(_Paragraph(rest, role, indent))
            self._paragraphs_over_picture = max(self._paragraphs_over_picture - 1, 0)

    def include(self, inner: Document) -> None:
        """A file that is shown as part of this one."""
        self.end_paragraph()
        self._inner_tricks += inner.tricks
        roles = dict.fromkeys(inner.block_quotes, Mark.QUOTE) | dict.fromkeys(inner.contents, Mark.CONTENTS)
        starts = inner.breaks or (0, *(found.end() for found in re.finditer(r"[\r\n]+", inner.text)))
        for start, stop in pairwise([*starts, len(inner.text)]):
            self.add(text := inner.text[start:stop].rstrip(), Look())
            self.end_paragraph(roles.get((start, start + len(text))))

    def end_body(self) -> None:
        """What follows is notes, headers and footers."""
        self.end_paragraph()
        self._notes_start = len(self._paragraphs)

    def document(self) -> Document:
        self.end_paragraph()
        body = self._paragraphs[: self._notes_start]
        notes = [one._replace(role=Mark.NOTES) for one in self._paragraphs[len(body) :]]
        text = "\n\n".join(
            f"{Mark.PARAGRAPH}{role or ''}{text}{role or ''}"
            for text, role, _ in (*_with_indents_as_quotes(body), *notes)
        )
        tricks = tuple(dict.fromkeys([*self._concealed.tricks, *self._inner_tricks]))
        return Document.of_marked_text(self._file.name, text, tricks)


def is_running_head(text: str) -> bool:
    """Whether a header or a footer holds no more than a name, a title or a page number."""
    return len(words_of(text)) <= _MOST_WORDS_IN_A_RUNNING_HEAD


def _with_indents_as_quotes(paragraphs: list[_Paragraph]) -> Iterator[_Paragraph]:
    """A few paragraphs are a quotation if they are indented under a sentence that introduces them."""
    start = 0
    while start < len(paragraphs):
        yield (lead := paragraphs[start])
        stop = start = start + 1
        if lead.indent is not None and INTRODUCTION.search(lead.text[-10:]):
            least = lead.indent + _LEAST_QUOTE_INDENT
            while stop < len(paragraphs) and (indent := paragraphs[stop].indent) and indent >= least:
                stop += 1
        role = Mark.QUOTE if stop - start <= _MOST_PARAGRAPHS_IN_A_QUOTE else None
        yield from (one._replace(role=one.role or role) for one in paragraphs[start:stop])
        start = stop
