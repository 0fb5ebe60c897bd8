"""Collecting a document's paragraphs from its markup, as a reader sees them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

from paraphrase.io.documents.document import ANY_MARK, Document, Mark, check_length
from paraphrase.io.documents.file import File
from paraphrase.io.documents.pictures.picture import Picture
from paraphrase.io.documents.pictures.reading import PictureReader
from paraphrase.io.documents.visibility import Concealed, Look, Piece, as_superscript
from paraphrase.io.documents.vocabulary import words_of

# Hair spaces and their kin stay, since they may lie inside a word.
_SPACES = re.compile(r"[^\S\u2006\u2008-\u200a\u202f\u205f]+")
_SPACED_MARKS = re.compile(f" (?:{ANY_MARK.pattern} ?)+")
_STYLE_ROLES = {
    Mark.QUOTE: re.compile("quot|цитат|block text", re.IGNORECASE),
    Mark.CONTENTS: re.compile(r"^(toc|contents|оглавление|содержание) ?(\d|heading)", re.IGNORECASE),
}
_FIELD_MARKS = {
    Mark.CONTENTS: re.compile(r"\s*TOC\b"),
    Mark.NOTE: re.compile(r"\s*(CITATION|NOTEREF|ADDIN +(ZOTERO_ITEM|CSL_CITATION|EN\.CITE))"),
}
INTRODUCTION = re.compile(r"[:.,;!?…\])»”\"¹²³⁰⁴-⁹]\W*$")
_LEAST_QUOTE_INDENT = 12
_MOST_PARAGRAPHS_IN_A_QUOTE = 4
MOST_WORDS_IN_A_RUNNING_HEAD = 11
_LONGEST_CONTENTS_LINE = 250
# Where a picture behind the text ends is known only after layout. A cover page has about this many.
_PARAGRAPHS_OVER_A_PICTURE = 25


class _Paragraph(NamedTuple):
    text: str
    role: Mark | None = None
    indent: float | None = None


def role_of_style(name: str) -> Mark | None:
    return next((role for role, pattern in _STYLE_ROLES.items() if pattern.search(name)), None)


def mark_of_field(instruction: str) -> Mark | None:
    """Word's fields, which RTF has too, make tables of contents and citations."""
    return next((mark for mark, pattern in _FIELD_MARKS.items() if pattern.match(instruction)), None)


class SeenText:
    """A reader adds text piece by piece, and says where each paragraph ends."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._concealed = Concealed()
        self._pictures = PictureReader(file)
        self._drawn: list[str] = []
        self._margins: set[tuple[str, ...]] = set()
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

    def add_drawn(self, content: str | Picture, look: Look) -> None:
        """A label of a drawing, or the text of a picture. It follows the paragraph that is open."""
        if not look.hidden:
            self._drawn += [content] if isinstance(content, str) else self._pictures.paragraphs_of(content)
        if not self._pieces:
            self.end_paragraph()

    def mark(self, mark: Mark) -> None:
        self._pieces.append((mark, ""))

    def picture_lies_behind(self) -> None:
        """So what is the colour of the page may still be seen, here and for a while."""
        self._paragraphs_over_picture = _PARAGRAPHS_OVER_A_PICTURE

    def end_paragraph(self, role: Mark | None = None, indent: float | None = None) -> None:
        """`indent` is the left one in points, of running text only: not a list, a table or a centred line."""
        if self._pieces:
            self._keep(self._concealed.removed_from(self._pieces), role, indent)
            self._pieces.clear()
        for text in self._drawn:
            self._keep(ANY_MARK.sub("", text))
        self._drawn.clear()

    def _keep(self, text: str, role: Mark | None = None, indent: float | None = None) -> None:
        text = _SPACED_MARKS.sub(lambda found: found[0].replace(" ", "") + " ", _SPACES.sub(" ", text))
        rest = text.lstrip(" " + "".join(Mark))
        if self._paragraphs and (marks := text[: len(text) - len(rest)].replace(" ", "")):
            self._paragraphs[-1] = self._paragraphs[-1]._replace(text=self._paragraphs[-1].text + marks)
        if rest := rest.strip():
            if role == Mark.CONTENTS and (len(rest) > _LONGEST_CONTENTS_LINE or rest[-1] in ".!…"):
                role = None  # Prose, whatever its style is called.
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

    @contextmanager
    def in_margin(self) -> Iterator[None]:
        """A header or a footer is kept, once, if it holds more than a name, a title and a page number."""
        self.end_paragraph()
        start, concealed, self._concealed = len(self._paragraphs), self._concealed, Concealed()
        yield
        self.end_paragraph()
        self._concealed = concealed  # A template's small print is no trick of the writer's.
        words = tuple(word for paragraph in self._paragraphs[start:] for word in words_of(paragraph.text))
        if len(words) <= MOST_WORDS_IN_A_RUNNING_HEAD or words in self._margins:
            del self._paragraphs[start:]
        self._margins.add(words)

    def document(self) -> Document:
        self.end_paragraph()
        self._pictures.report_unread(has_text=bool(self._paragraphs))
        body = self._paragraphs[: self._notes_start]
        notes = [one._replace(role=Mark.NOTES) for one in self._paragraphs[len(body) :]]
        text = "\n\n".join(
            f"{Mark.PARAGRAPH}{role or ''}{text}{role or ''}"
            for text, role, _ in (*_with_indents_as_quotes(body), *notes)
        )
        tricks = tuple(dict.fromkeys([*self._concealed.tricks, *self._inner_tricks]))
        return Document.of_marked_text(self._file.name, text, tricks)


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
