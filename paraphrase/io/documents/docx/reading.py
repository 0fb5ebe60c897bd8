"""docx documents, Transitional and Strict."""

import posixpath
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from paraphrase.io.documents.archive import Archive, opened_archive
from paraphrase.io.documents.document import Document, Mark
from paraphrase.io.documents.docx.styles import Styles, is_on, shaded
from paraphrase.io.documents.file import File
from paraphrase.io.documents.formats import read_file
from paraphrase.io.documents.seen_text import SeenText
from paraphrase.io.documents.visibility import Look

_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# Tracked deletions, settings, and the second copy of a text box that is kept for old programs.
_SKIPPED = frozenset({"del", "moveFrom", "pPr", "rPr", "Fallback"})
# Where a picture behind the text ends is known only after layout. A cover page has about this many.
_PARAGRAPHS_OVER_A_PICTURE = 25


def read_docx(file: File) -> Document:
    with opened_archive(file) as archive:
        _read(archive, seen := SeenText(file))
        return seen.document()


def _read(archive: Archive, seen: SeenText) -> None:
    """The body with its tables and text boxes, as if tracked changes were accepted, and then the notes."""
    main = next(iter(_related(archive, "", "officeDocument").values()), "word/document.xml")
    document = archive.xml(main)
    styles = Styles(next(map(archive.xml, _related(archive, main, "styles").values()), None))
    _Part(archive, main, document, styles, seen).read(document, styles.page(document))
    for kind in ("footnotes", "endnotes"):
        for name in _related(archive, main, kind).values():
            notes = archive.xml(name)
            _Part(archive, name, notes, styles, seen).read(notes, styles.page(document))


def _related(archive: Archive, part: str, kind: str) -> dict[str, str]:
    """The parts of one kind that `part` refers to, by their ids."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        link.get("Id"): posixpath.normpath(posixpath.join(folder, unquote(link.get("Target")))).lstrip("/")
        for link in (archive.xml(listing) if listing in archive else ())
        if link.get("Type", "").lower().endswith(f"/{kind.lower()}")
    }


class _Part:
    def __init__(self, archive: Archive, name: str, root: Any, styles: Styles, seen: SeenText) -> None:
        self._archive, self._styles, self._seen = archive, styles, seen
        self._chunks = _related(archive, name, "aFChunk")
        self._namespace = root.tag.partition("}")[0] + "}"
        self._text_boxes: list[tuple[Any, Look]] = []
        self._paragraphs_over_picture = 0

    def read(self, parent: Any, look: Look) -> None:
        for element in parent:
            namespace, _, tag = str(element.tag).rpartition("}")
            if tag in _SKIPPED:
                continue
            match tag if namespace + "}" == self._namespace else None:
                case "p":
                    self._read_paragraph(element, look)
                case "r":
                    self.read(element, self._styles.run(look, element))
                case "t":
                    self._seen.add(element.text, look)
                case "tbl":
                    self.read(element, self._styles.table(look, element))
                case "tr" if element.find("{*}trPr/{*}del") is not None:
                    pass
                case "tc":
                    self.read(element, shaded(look, element.find("{*}tcPr/{*}shd")))
                    self._seen.end_paragraph()
                case "txbxContent":
                    self._text_boxes.append((element, Look(hidden=look.hidden, background=None)))
                case "altChunk":
                    self._read_chunk(element)
                case name if name in _CHARACTERS:
                    self._seen.add(_CHARACTERS[name], look)
                case _:
                    self.read(element, look)

    def _read_paragraph(self, paragraph: Any, look: Look) -> None:
        if any(anchor.get("behindDoc") in ("1", "true") for anchor in paragraph.iter("{*}anchor")):
            self._paragraphs_over_picture = _PARAGRAPHS_OVER_A_PICTURE
        if self._paragraphs_over_picture:
            self._paragraphs_over_picture -= 1
            look = replace(look, background=None)
        self.read(paragraph, self._styles.paragraph(look, paragraph))
        if _runs_on(paragraph):
            return
        self._seen.end_paragraph(Mark.QUOTE if self._styles.is_quote(paragraph) else None)
        boxes, self._text_boxes = self._text_boxes, []
        for box, box_look in boxes:
            self.read(box, box_look)

    def _read_chunk(self, element: Any) -> None:
        """A file of another format, which Word shows as part of the body."""
        name = self._chunks[next(value for key, value in element.items() if key.endswith("}id"))]
        self._seen.include(
            read_file(self._archive.file.inner(posixpath.splitext(name)[1].lower(), self._archive.read(name)))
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
