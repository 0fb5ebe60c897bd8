"""OpenDocument text."""

from dataclasses import replace
from typing import Any

from paraphrase.errors import file_error
from paraphrase.io.documents.archive import Archive, opened_archive
from paraphrase.io.documents.document import Document, Mark
from paraphrase.io.documents.file import File, locked
from paraphrase.io.documents.seen_text import SeenText
from paraphrase.io.documents.visibility import Look, hex_colour
from paraphrase.messages import Message

_SPACES = frozenset({"s", "tab", "line-break"})
# Deleted text lies in "tracked-changes". The others are comments, note marks, and a picture's own data.
_SKIPPED = frozenset({"tracked-changes", "annotation", "note-citation", "desc", "binary-data", "object"})
_SHAPES = frozenset({"frame", "custom-shape", "rect", "ellipse", "g"})
_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text"}
_LONGEST_STYLE_CHAIN = 20


def read_odt(file: File) -> Document:
    with opened_archive(file) as archive:
        _read(archive, seen := SeenText(file))
        return seen.document()


def _read(archive: Archive, seen: SeenText) -> None:
    """The body with its tables and frames, as if tracked changes were accepted, and then the notes."""
    if "META-INF/manifest.xml" in archive and b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise locked(archive.file.name)
    roots = [archive.xml(part) for part in ("styles.xml",) if part in archive] + [archive.xml("content.xml")]
    if (body := roots[-1].find("{*}body/{*}text")) is None:
        raise file_error(
            archive.file.name, Message("is an OpenDocument file, but not a text; save it as a PDF")
        )
    reader = _Reader(roots, seen)
    reader.read(body, reader.page)
    for note in reader.notes:
        reader.read(note, reader.page)


def _attributes(element: Any) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}


def _formatted(look: Look, properties: Any) -> Look:
    settings = _attributes(properties)
    if colour := hex_colour(settings.get("background-color")):
        look = replace(look, background=colour)
    if settings.get("fill") == "solid":
        look = replace(look, background=hex_colour(settings.get("fill-color")))
    elif (
        settings.get("fill", "none") != "none" or properties.find("{*}background-image[@{*}href]") is not None
    ):
        look = replace(look, background=None)
    if not properties.tag.endswith("}text-properties"):
        return look
    if settings.get("use-window-font-color") == "true":
        look = replace(look, colour=None)
    elif "color" in settings:
        look = replace(look, colour=hex_colour(settings["color"]))
    if (size := settings.get("font-size", "")).endswith(("pt", "%")):
        look = replace(
            look, points=float(size[:-2]) if "pt" in size else look.points * float(size[:-1]) / 100
        )
    if "text-scale" in settings:
        look = replace(look, width_scale=float(settings["text-scale"].removesuffix("%")) / 100)
    if "display" in settings:
        look = replace(look, hidden=settings["display"] == "none")
    return replace(look, hidden=True) if settings.get("opacity") == "0%" else look


class _Reader:
    def __init__(self, roots: list[Any], seen: SeenText) -> None:
        self._seen = seen
        self._styles = {
            (_attributes(style).get("family"), _attributes(style).get("name")): style
            for root in roots
            for style in root.iter("{*}style")
        }
        self._shapes: list[Any] = []
        self.notes: list[Any] = []
        self.page = Look()
        if (layout := roots[0].find(".//{*}page-layout-properties")) is not None:
            self.page = _formatted(self.page, layout)

    def read(self, element: Any, look: Look) -> None:
        tag, attributes = element.tag.rpartition("}")[2], _attributes(element)
        styles = self._chain(_FAMILIES.get(tag, tag), attributes.get("style-name"))
        for style in styles:
            for properties in style:
                look = _formatted(look, properties)
        if attributes.get("display") == "none" or attributes.get("is-hidden") == "true":
            look = replace(look, hidden=True)
        self._seen.add(" " if tag in _SPACES else element.text, look)
        for child in element:
            name = str(child.tag).rpartition("}")[2]
            if name == "note-body":
                self.notes.append(child)
            elif name in _SHAPES and tag in _FAMILIES:
                self._shapes.append(child)
            elif name not in _SKIPPED and not (name == "title" and tag in _SHAPES):
                self.read(child, replace(look, background=None) if name in _SHAPES else look)
            self._seen.add(child.tail, look)
        if tag in ("p", "h"):
            self._seen.end_paragraph(
                Mark.QUOTE if any("quot" in _attributes(style)["name"].lower() for style in styles) else None
            )
            shapes, self._shapes = self._shapes, []
            for shape in shapes:
                self.read(shape, Look(hidden=look.hidden, background=None))

    def _chain(self, family: str, name: str | None) -> list[Any]:
        """The style and its ancestors, the most basic first."""
        chain: list[Any] = []
        while name and (family, name) in self._styles and len(chain) < _LONGEST_STYLE_CHAIN:
            chain.append(self._styles[family, name])
            name = _attributes(chain[-1]).get("parent-style-name")
        return chain[::-1]
