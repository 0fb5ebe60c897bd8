"""A docx document's text, in the order of reading."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from paraphrase.errors import file_error
from paraphrase.io.documents.archive import attributes_of, opened_archive, tag_of
from paraphrase.io.documents.document import Document, Mark
from paraphrase.io.documents.docx import drawings
from paraphrase.io.documents.docx.parts import Part, shown_alternative
from paraphrase.io.documents.docx.styles import DocxStyles, attribute, is_on, shaded
from paraphrase.io.documents.file import File, damaged
from paraphrase.io.documents.formats import read_file
from paraphrase.io.documents.seen_text import SeenText, mark_of_field
from paraphrase.io.documents.visibility import Look
from paraphrase.messages import Message

_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# Tracked deletions, settings, and the small letters that spell out a word above it.
_SKIPPED = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "rt"})
# What stands before and after a part of an equation, when it is written on one line.
_EQUATION_SIGNS = {"den": ("/", ""), "sup": ("^", ""), "sub": ("_", ""), "rad": ("√", ""), "d": ("(", ")")}
_EQUATION_SIGNS |= {"fName": ("", " "), "mr": ("", " "), "oMathPara": (" ", " ")}
_PICTURE_FONT = re.compile("symbol|dings", re.IGNORECASE)


def read_docx(file: File) -> Document:
    """The body as if tracked changes were accepted, then the notes, and then long headers and footers."""
    with opened_archive(file) as archive:
        main = next(Part(archive).related("officeDocument"), Part(archive, "word/document.xml"))
        styles = DocxStyles(next((part.root for part in main.related("styles")), None))
        seen, page, margins = SeenText(file), styles.page(main.root), list(_margins(main))
        if any(drawings.has_page_picture(part.root) for part in margins):
            page = replace(page, background=None)
        _Reader(main, styles, seen).read(main.root, page)
        seen.end_body()
        for part in (*main.related("footnotes"), *main.related("endnotes")):
            _Reader(part, styles, seen).read(part.root, page)
        for part in margins:
            with seen.in_margin():
                _Reader(part, styles, seen).read(part.root, page)
        return seen.document()


def _margins(main: Part) -> Iterator[Part]:
    """The headers and footers that some page shows."""
    settings = (part.root for part in main.related("settings"))
    has_even = any(is_on(root.find("{*}evenAndOddHeaders")) for root in settings)
    links = {}
    for reference in main.root.iter("{*}headerReference", "{*}footerReference"):
        is_shown = {"even": has_even, "first": is_on(reference.getparent().find("{*}titlePg"))}
        if is_shown.get(attribute(reference, "type"), True):
            links[attributes_of(reference).get("id")] = True
    return filter(None, map(main.linked, links))


class _Reader:
    def __init__(self, part: Part, styles: DocxStyles, seen: SeenText) -> None:
        self._part, self._styles, self._seen = part, styles, seen
        self._namespace = part.root.tag.partition("}")[0] + "}"
        self._floating: list[tuple[Any, Look]] = []
        self._fields: list[str] = []  # The instructions of those that are open.

    def read(self, parent: Any, look: Look) -> None:
        for element in parent:
            if (tag := tag_of(element)) in _SKIPPED:
                continue
            if str(element.tag).startswith(self._namespace):
                self._read_own(element, tag, look)
            elif str(element.tag).endswith(f"/math}}{tag}"):
                self._read_equation(element, tag, look)
            elif tag == "AlternateContent":
                self.read(shown_alternative(element), look)
            elif tag in drawings.DRAWN or tag == "txbxContent":
                self._floating.append((element, look))
            elif tag == "symEx":
                self._add_symbol(element, look)
            else:
                self.read(element, replace(look, hidden=True) if drawings.is_hidden(element) else look)

    def _read_own(self, element: Any, tag: str, look: Look) -> None:
        match tag:
            case "p":
                self._read_paragraph(element, look)
            case "r":
                self.read(element, self._styles.run(look, element))
            case "t":
                self._seen.add(element.text, look)
            case "sym":
                self._add_symbol(element, look)
            case "tbl":
                self.read(element, self._styles.table(look, element))
            case "tr":
                if element.find("{*}trPr/{*}del") is None:
                    self.read(element, shaded(look, element.find("{*}tblPrEx/{*}shd")))
            case "tc":
                self.read(element, shaded(look, element.find("{*}tcPr/{*}shd")))
                self._seen.end_paragraph()
            case "txbxContent":
                self._floating.append((element, look))
            case "altChunk":
                self._read_chunk(element)
            case "footnoteReference" | "endnoteReference":
                self._seen.mark(Mark.NOTE)
            case "lastRenderedPageBreak":
                self._seen.mark(Mark.PAGE_END)
            case "fldChar" | "instrText" | "fldSimple":
                self._read_field(element, tag, look)
            case _ if tag in _CHARACTERS:
                if attribute(element, "type") == "page":
                    self._seen.mark(Mark.PAGE_END)
                self._seen.add(_CHARACTERS[tag], look)
            case _:
                self.read(element, look)

    def _read_paragraph(self, paragraph: Any, look: Look) -> None:
        if drawings.has_picture_behind(paragraph):
            self._seen.picture_lies_behind()
        if is_on(paragraph.find("{*}pPr/{*}pageBreakBefore")):
            self._seen.mark(Mark.PAGE_END)
        open_fields = self._fields[:1]
        self.read(paragraph, self._styles.paragraph(look, paragraph))
        section = paragraph.find("{*}pPr/{*}sectPr")
        if section is not None and attribute(section.find("{*}type")) != "continuous":
            self._seen.mark(Mark.PAGE_END)
        if not _runs_on(paragraph):
            is_contents = Mark.CONTENTS in map(mark_of_field, open_fields + self._fields[:1])
            role = Mark.CONTENTS if is_contents else self._styles.role(paragraph)
            self._seen.end_paragraph(role, self._styles.indent(paragraph))
        self._read_floating()

    def _read_floating(self) -> None:
        """Text boxes and drawings follow their paragraph, so that they split no sentence."""
        floating, self._floating = self._floating, []
        for element, anchor in floating:
            look = Look(hidden=anchor.hidden, background=None)
            if tag_of(element) == "txbxContent":
                self.read(element, look)
            else:
                for content in drawings.contents_of(element, self._part):
                    self._seen.add_drawn(content, look)

    def _read_equation(self, element: Any, tag: str, look: Look) -> None:
        if tag == "t":
            self._seen.add(element.text, look)
        elif len(element):
            before, after = _EQUATION_SIGNS.get(tag, ("", ""))
            self._seen.add(before, look)
            self.read(element, self._styles.run(look, element) if tag == "r" else look)
            self._seen.add(after, look)

    def _read_field(self, element: Any, tag: str, look: Look) -> None:
        """A field has an instruction, such as TOC or CITATION, and then the result that is shown."""
        step = attribute(element, "fldCharType")
        if tag == "fldSimple" or step == "begin":
            self._fields.append(attribute(element, "instr"))
            self.read(element, look)
        if self._fields and tag == "instrText":
            self._fields[-1] = (self._fields[-1] + (element.text or ""))[:100]
        is_closed = self._fields and (tag == "fldSimple" or step == "end")
        if is_closed and mark_of_field(self._fields.pop()) == Mark.NOTE:
            self._seen.mark(Mark.NOTE)

    def _add_symbol(self, element: Any, look: Look) -> None:
        code = int(attribute(element, "char") or "20", 16)
        if not 0xF000 <= code <= 0xF0FF:
            self._seen.add(chr(code), look)
        else:
            self._seen.add(
                " " if _PICTURE_FONT.search(attribute(element, "font")) else chr(code & 0xFF), look
            )

    def _read_chunk(self, element: Any) -> None:
        """A file of another format, which Word shows as part of the body."""
        file, link = self._part.archive.file, attributes_of(element).get("id")
        if (chunk := self._part.linked(link)) is None:
            raise damaged(file.name, Message("its part {part} is missing", part=link))
        inner = file.inner(posixpath.splitext(chunk.name)[1].lower(), chunk.archive.read(chunk.name))
        is_markup = inner.opens_with(r"[\xff\xfe\0\s]*<")
        if inner.opens_with("%PDF") or inner.suffix == ".pdf" or (is_markup and inner.suffix == ".xml"):
            cause = Message("its part {part} is not read; open it in Word and save it again", part=chunk.name)
            raise file_error(file.name, cause)
        self._seen.include(
            read_file(replace(inner, suffix=".html") if is_markup and inner.suffix != ".txt" else inner)
        )


def _runs_on(paragraph: Any) -> bool:
    """Whether the paragraph's mark is deleted or hidden, so that the next one continues it."""
    mark = paragraph.find("{*}pPr/{*}rPr")
    if mark is None or paragraph.getnext() is None:
        return False
    if mark.find("{*}del") is not None or mark.find("{*}moveFrom") is not None:
        return True
    runs = paragraph.iterfind("{*}r")
    return is_on(mark.find("{*}vanish")) and not all(is_on(run.find("{*}rPr/{*}vanish")) for run in runs)
