"""A workbook as its XML parts. An edit rewrites only the parts that it changes, and copies the rest."""

import posixpath
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from functools import cached_property, partial
from hashlib import blake2b
from typing import IO, Any
from urllib.parse import unquote

from paraphrase.errors import ParaphraseError, about_file
from paraphrase.io.tables.workbook.references import Area, column_letters
from paraphrase.messages import Message

# The parts that are edited are held as trees, which take over ten times their size.
MAX_EDITED_BYTES = 150_000_000

Element = Any
_CHUNK, _LONGEST_MATCH = 1 << 20, 100


class Unsound(ParaphraseError):
    """The edit would damage the workbook."""


class Package:
    def __init__(self, stream: IO[bytes], name: str) -> None:
        self.name = name
        self._zip = zipfile.ZipFile(stream)
        self._parts = {part.lower(): part for part in self._zip.namelist()}
        self._trees: dict[str, tuple[Element, bytes]] = {}
        self._room = MAX_EDITED_BYTES
        self.main = self.related("", "officeDocument")[0]

    def unsound(self, obstacle: Message) -> Unsound:
        return Unsound(about_file(self.name, obstacle))

    @cached_property
    def sheets(self) -> dict[str, str]:
        """The part of each title."""
        parts = {link.get("Id"): part for link, _, part in self.links(self.main)}
        ids = {
            sheet.get("name"): sheet.xpath("@*[local-name()='id']")
            for sheet in self.tree(self.main).iter("{*}sheet")
        }
        return {title: parts[found[0]] for title, found in ids.items() if found and found[0] in parts}

    def links(self, part: str) -> Iterator[tuple[Element, str, str]]:
        """Each link from a part to another: its element, its kind, and the other part."""
        folder, name = posixpath.split(part)
        if listing := self._parts.get(posixpath.join(folder, "_rels", f"{name}.rels").lower()):
            for link in list(self.tree(listing).iter("{*}Relationship")):
                path = posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", ""))))
                if link.get("TargetMode") != "External" and (
                    other := self._parts.get(path.lstrip("/").lower())
                ):
                    yield link, link.get("Type", "").rpartition("/")[2], other

    def related(self, part: str, *kinds: str) -> list[str]:
        return [other for _, kind, other in self.links(part) if kind in kinds]

    def search(self, part: str, pattern: re.Pattern[bytes]) -> set[str]:
        """The pattern's group wherever it matches, with no parsing."""
        found: set[bytes] = set()
        with self._zip.open(part) as stream:
            tail = b""
            for chunk in iter(partial(stream.read, _CHUNK), b""):
                found.update(pattern.findall(tail + chunk))
                tail = chunk[-_LONGEST_MATCH:]
        return set(map(bytes.decode, found))

    def tree(self, part: str) -> Element:
        """The part's root. What is done to it is saved."""
        from lxml import etree

        if part not in self._trees:
            self._room -= self._zip.getinfo(part).file_size
            if self._room < 0:
                raise self.unsound(Message("the workbook is too large to edit"))
            root = etree.fromstring(self._zip.read(part), etree.XMLParser(resolve_entities=False))
            self._trees[part] = root, blake2b(_written(root)).digest()
        return self._trees[part][0]

    def drop(self, kind: str) -> None:
        """Leave out the workbook's part of this kind."""
        for link, _, part in [found for found in self.links(self.main) if found[1] == kind]:
            link.getparent().remove(link)
            del self._parts[part.lower()]
            types = self.tree("[Content_Types].xml")
            types[:] = [entry for entry in types if entry.get("PartName", "").lower() != f"/{part}".lower()]

    def save(self, stream: IO[bytes]) -> None:
        with tempfile.TemporaryFile() as archive:  # A zip is written with seeks, which `stream` may ignore.
            with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as copy:
                for part in self._parts.values():
                    root, digest = self._trees.get(part, (None, b""))
                    if root is not None and blake2b(written := _written(root)).digest() != digest:
                        copy.writestr(part, written)
                    else:
                        copy.writestr(part, self._zip.read(part))
            archive.seek(0)
            shutil.copyfileobj(archive, stream)


def _written(root: Element) -> bytes:
    from lxml import etree

    return bytes(etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True))


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def child(parent: Element, tag: str, **attributes: str) -> Element:
    """A new last child, in its parent's namespace."""
    element = parent.makeelement(parent.tag.removesuffix(tag_of(parent)) + tag, attributes)
    parent.append(element)
    return element


def rows_of(sheet: Element) -> dict[int, Element]:
    rows, number = {}, 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number = int(row.get("r") or number + 1)  # A row or a cell need not give its place.
        rows[number] = row
    return rows


def cells_of(row: Element) -> dict[int, Element]:
    cells, column = {}, 0
    for cell in row.iterfind("{*}c"):
        column = Area.of(cell.get("r").rstrip("0123456789") + "1").left if cell.get("r") else column + 1
        cells[column] = cell
    return cells


def place(row: Element, number: int, cells: dict[int, Element]) -> None:
    """Make these the row's cells, and this its number."""
    row.set("r", str(number))
    row.attrib.pop("spans", None)
    for column, cell in cells.items():
        cell.set("r", f"{column_letters(column)}{number}")
    row[:] = [*(cells[column] for column in sorted(cells)), *row.findall("{*}extLst")]


def is_filled(cell: Element) -> bool:
    return any(part.text or len(part) or tag_of(part) == "f" for part in cell)
