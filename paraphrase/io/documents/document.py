"""What every document reader gives, and how large a document may be."""

import re
from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from paraphrase.errors import file_error
from paraphrase.messages import Message

MAX_DOCUMENT_CHARACTERS = 5_000_000
MAX_LINES = 200_000
MAX_MARKUP_NESTING = 1_000  # HTML and RTF.

Spans = tuple[tuple[int, int], ...]

_LETTER = re.compile(r"[^\W\d_]")


class Mark(StrEnum):
    """A reader puts these noncharacters into its text, where they keep their places while it is tidied."""

    PARAGRAPH = "\ufdd0"
    NOTE = "\ufdd1"
    PAGE_END = "\ufdd2"
    # These stand at both ends of a span.
    QUOTE = "\ufdd3"
    CONTENTS = "\ufdd4"
    NOTES = "\ufdd5"


ANY_MARK = re.compile(f"[{''.join(Mark)}]")


@dataclass(frozen=True)
class Document:
    """Offsets are into `text`.

    `breaks` are where paragraphs start, or None if only the line ends can tell. `tricks` are short sentences
    for a teacher about what the file does to mislead a checker, such as hidden text. The rest is known only
    where the format tells: `block_quotes` are set off by a style or an indent, `note_marks` are where
    the text refers to a footnote or an endnote, `notes` are what stands apart from the body (those notes,
    and long headers and footers), and `contents` are the lines of a table of contents.
    """

    name: str
    text: str
    breaks: tuple[int, ...] | None = None
    block_quotes: Spans = ()
    is_markdown: bool = False
    tricks: tuple[str, ...] = ()
    note_marks: tuple[int, ...] = ()
    notes: Spans = ()
    contents: Spans = ()
    first_page_end: int | None = None

    @classmethod
    def of_marked_text(cls, name: str, text: str, tricks: tuple[str, ...]) -> Self:
        """
        >>> document = Document.of_marked_text("a", f"Rain.{Mark.NOTE} {Mark.QUOTE}Snow.{Mark.QUOTE}", ())
        >>> document.text, document.note_marks, document.block_quotes
        ('Rain. Snow.', (5,), ((6, 11),))
        """
        places = defaultdict(list)
        for earlier, found in enumerate(ANY_MARK.finditer(text)):
            places[found[0]].append(found.start() - earlier)

        def spans(mark: Mark) -> Spans:
            return tuple(zip(places[mark][::2], places[mark][1::2], strict=False))

        return cls(
            name,
            ANY_MARK.sub("", text),
            breaks=tuple(places[Mark.PARAGRAPH]) or None,
            block_quotes=spans(Mark.QUOTE),
            tricks=tricks,
            note_marks=tuple(places[Mark.NOTE]),
            notes=spans(Mark.NOTES),
            contents=spans(Mark.CONTENTS),
            first_page_end=min(places[Mark.PAGE_END], default=None),
        )

    def checked(self) -> Self:
        check_text(self.name, self.text)
        if _LETTER.search(self.text):
            return self
        if self.tricks:
            cause = Message("holds no text that can be seen: all of it is hidden, white or tiny")
        else:
            cause = Message("holds no text; open it, and if it is empty, ask for a new copy")
        raise file_error(self.name, cause)


def check_text(name: str, text: str) -> None:
    check_length(name, len(text))
    if max(map(text.count, "\n\r\f")) > MAX_LINES:
        cause = Message("a document may have at most {limit:,} lines; split it", limit=MAX_LINES)
        raise file_error(name, cause)


def check_length(name: str, characters: int) -> None:
    if characters > MAX_DOCUMENT_CHARACTERS:
        cause = Message(
            "a document may have at most {limit:,} characters; split it", limit=MAX_DOCUMENT_CHARACTERS
        )
        raise file_error(name, cause)


def check_nesting(name: str, depth: int) -> None:
    if depth > MAX_MARKUP_NESTING:
        cause = Message("its markup may be nested at most {limit:,} deep", limit=MAX_MARKUP_NESTING)
        raise file_error(name, cause)
