"""An OpenDocument's text, in the order of reading."""

import base64
import math
import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from paraphrase.errors import file_error
from paraphrase.io.documents.archive import Archive, attributes_of, opened_archive, parsed_xml, tag_of
from paraphrase.io.documents.document import Document, Mark
from paraphrase.io.documents.file import File, locked
from paraphrase.io.documents.odt.styles import OdtStyles, Style
from paraphrase.io.documents.pictures.picture import Picture
from paraphrase.io.documents.seen_text import SeenText
from paraphrase.io.documents.visibility import Look, points_in
from paraphrase.messages import Message

_SPACES = frozenset({"s", "tab", "line-break"})
# Deleted text, comments, a note's number, the patterns of indexes, and what only describes a picture.
_SKIPPED = re.compile(
    r"tracked-changes|annotation|note-citation|[\w-]+-source|covered-table-cell|ruby-text|script|desc|binary-data"
)
_SHAPE = re.compile(r"\{urn:oasis:names:tc:opendocument:xmlns:(draw|form:)")
_MARKS = {"note": Mark.NOTE, "bibliography-mark": Mark.NOTE, "soft-page-break": Mark.PAGE_END}
_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text"}
_FORMULA_TOKENS = [f"{{http://www.w3.org/1998/Math/MathML}}{tag}" for tag in ("mi", "mn", "mo", "mtext")]


def read_odt(file: File) -> Document:
    """The body as if tracked changes were accepted, then the notes, and then long headers and footers."""
    if file.opens_with("<"):  # A flat file, which is all in one part.
        file.count_text(file.size)
        return _Reader(file, None, [parsed_xml(file.read())]).document()
    with opened_archive(file) as archive:
        if "META-INF/manifest.xml" in archive and b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise locked(file.name)
        parts = ["styles.xml"] * ("styles.xml" in archive) + ["content.xml"]
        return _Reader(file, archive, list(map(archive.xml, parts))).document()


class _Reader:
    def __init__(self, file: File, archive: Archive | None, roots: list[Any]) -> None:
        self._file, self._archive, self._roots = file, archive, roots
        self._seen, self._styles = SeenText(file), OdtStyles(roots)
        self._shapes: list[Any] = []
        self._notes: list[Any] = []

    def document(self) -> Document:
        if (body := self._roots[-1].find("{*}body/{*}text")) is None:
            raise file_error(
                self._file.name, Message("is an OpenDocument file, but not a text; save it as a PDF")
            )
        masters = list(self._masters())
        page = self._styles.page(masters)
        margins = [one for master in masters for one in master if re.match("header|footer", tag_of(one))]
        if any(self._lies_behind(one) for margin in margins for one in margin.iter("{*}frame")):
            page = replace(page, background=None)
        self._read(body, page)
        self._seen.end_body()
        for note in self._notes:
            self._read(note, page)
        for margin in margins:
            if attributes_of(margin).get("display") != "false":
                with self._seen.in_margin():
                    self._read(margin, page)
        return self._seen.document()

    def _masters(self) -> Iterator[Any]:
        """The page styles that are in use."""
        masters = {attributes_of(one).get("name"): one for one in self._roots[0].iter("{*}master-page")}
        names = [next(iter(masters), None)]
        names += (attributes_of(one).get("master-page-name") for one in self._roots[-1].iter("{*}style"))
        for name in names:
            if (master := masters.pop(name, None)) is not None:
                names.append(attributes_of(master).get("next-style-name"))
                yield master

    def _read(self, element: Any, look: Look) -> None:
        tag, attributes = tag_of(element), attributes_of(element)
        style = self._styles.named(_FAMILIES.get(tag, tag), attributes.get("style-name"))
        look = style.applied_to(look)
        if attributes.get("display") == "none" or attributes.get("is-hidden") == "true":
            look = replace(look, hidden=True)
        if style.box.get("break-before") == "page" or style.page:
            self._seen.mark(Mark.PAGE_END)
        self._seen.add(" " if tag in _SPACES else element.text, look)
        for child in element:
            self._read_child(child, look, is_in_line=tag in _FAMILIES)
            self._seen.add(child.tail, look)
        if tag in _MARKS:
            self._seen.mark(_MARKS[tag])
        if tag in ("p", "h"):
            self._end_paragraph(element, style, look)

    def _read_child(self, child: Any, look: Look, is_in_line: bool) -> None:
        tag = tag_of(child)
        if tag == "note-body":
            self._notes.append(child)
        elif _SHAPE.match(str(child.tag)):
            self._read_in_line(child, look) if is_in_line else self._read_shape(child, look)
        elif not _SKIPPED.fullmatch(tag) and (is_in_line or tag != "title"):
            self._read(child, look)

    def _read_in_line(self, shape: Any, look: Look) -> None:
        """A formula is part of its sentence. Other shapes follow their paragraph."""
        if self._lies_behind(shape):
            self._seen.picture_lies_behind()
        inner = self._object(shape.find("{*}object"))
        if inner is not None and (tokens := [token.text or "" for token in inner.iter(*_FORMULA_TOKENS)]):
            self._seen.add("".join(tokens), look)
        else:
            self._shapes.append(shape)

    def _end_paragraph(self, paragraph: Any, style: Style, look: Look) -> None:
        if style.box.get("break-after") == "page":
            self._seen.mark(Mark.PAGE_END)
        holders = set(map(tag_of, paragraph.iterancestors()))
        indent = style.indent if holders.isdisjoint({"list", "table", "frame"}) else None
        self._seen.end_paragraph(Mark.CONTENTS if "table-of-content" in holders else style.role, indent)
        shapes, self._shapes = self._shapes, []
        for shape in shapes:
            self._read_shape(shape, look)

    def _read_shape(self, shape: Any, anchor: Look) -> None:
        look, attributes = Look(hidden=anchor.hidden, background=None), attributes_of(shape)
        if self._lies_behind(shape):
            self._seen.picture_lies_behind()
        self._seen.add_drawn(attributes.get("current-value", ""), look)  # What was typed into a form.
        if (inner := self._object(shape.find("{*}object"))) is not None:  # The picture beside it repeats it.
            for paragraph in inner.iter("{*}p", *_FORMULA_TOKENS[-1:]):
                if attributes_of(paragraph.getparent()).get("value-type") != "float":
                    self._seen.add_drawn("".join(paragraph.itertext()), look)
            return
        for picture in self._pictures(shape):
            self._seen.add_drawn(picture, look)
        self._read(shape, look)

    def _object(self, link: Any) -> Any:
        """The XML of an embedded formula, chart or document, or None."""
        if link is None or not self._archive:
            return link
        part = posixpath.normpath(f"{attributes_of(link).get('href')}/content.xml")
        return self._archive.xml(part) if part in self._archive else None

    def _pictures(self, frame: Any) -> Iterator[Picture]:
        attributes = attributes_of(frame)
        area = math.prod(points_in(attributes.get(side, "")) or math.inf for side in ("width", "height"))
        cuts = re.findall(r"-?[\d.]+\w+", self._graphic_style(frame).box.get("clip", ""))
        crop = tuple(map(points_in, [cuts[3], *cuts[:3]])) if len(cuts) == 4 else (0, 0, 0, 0)
        for image in frame.findall("{*}image")[-1:]:  # The last is a bitmap that stands in for the others.
            name = posixpath.normpath(attributes_of(image).get("href", ""))
            if data := image.findtext("{*}binary-data"):
                yield Picture(data, partial(base64.b64decode, data), area, crop)
            elif self._archive and name in self._archive:
                yield Picture(name, partial(self._archive.picture, name), area, crop)

    def _graphic_style(self, shape: Any) -> Style:
        return self._styles.named("graphic", attributes_of(shape).get("style-name"))

    def _lies_behind(self, shape: Any) -> bool:
        return self._graphic_style(shape).box.get("run-through") == "background"
