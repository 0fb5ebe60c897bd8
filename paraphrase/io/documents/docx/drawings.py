"""What a docx drawing shows apart from text boxes: SmartArt, charts, WordArt and pictures."""

import math
import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import Any

from paraphrase.io.documents.archive import attributes_of, tag_of
from paraphrase.io.documents.docx.parts import Part
from paraphrase.io.documents.pictures.picture import Picture
from paraphrase.io.documents.visibility import points_in

DRAWN = frozenset({"relIds", "chart", "txBody", "textpath", "blip", "imagedata"})

_EMU_A_POINT = 12_700
_HALF_A_PAGE = 595 * 842 / 2
_CHART_LABELS = "//*[local-name()='strCache' or local-name()='multiLvlStrCache']//*[local-name()='v']"


def contents_of(element: Any, part: Part) -> Iterator[str | Picture]:
    """The paragraphs or the picture of an element that `DRAWN` names."""
    attributes = attributes_of(element)
    linked = part.linked(attributes.get("dm") or attributes.get("embed") or attributes.get("id"))
    match tag_of(element):
        case "textpath":
            yield attributes.get("string", "")
        case "txBody":
            yield from _paragraphs(element)
        case "relIds" if linked:
            yield from _paragraphs(linked.root)
        case "chart" if linked:  # Every series repeats the names of the categories.
            yield from _paragraphs(linked.root)
            yield from dict.fromkeys(label.text or "" for label in linked.root.xpath(_CHART_LABELS))
        case "blip" | "imagedata" if linked:
            load = partial(part.archive.picture, linked.name)
            yield Picture(linked.name, load, _area(element), _crop(element), whole=(1, 1))


def _paragraphs(root: Any) -> Iterator[str]:
    for paragraph in root.iter("{*}p"):
        yield "".join(piece.text or " " for piece in paragraph.iter("{*}t", "{*}br"))


def _area(element: Any) -> float:
    """That of the drawing which the element is, or lies in."""
    for holder in takewhile(
        lambda one: tag_of(one) not in ("r", "body"), (element, *element.iterancestors())
    ):
        if (extent := holder.find("{*}extent")) is not None:
            return abs(math.prod(float(extent.get(side, "inf")) / _EMU_A_POINT for side in ("cx", "cy")))
        sides = list(
            map(points_in, re.findall(r"(?:^|;)\s*(?:width|height):([^;]*)", holder.get("style", "")))
        )
        if len(sides) == 2 and all(sides):
            return math.prod(sides)
    return math.inf


def _crop(picture: Any) -> tuple[float, ...]:
    if (cuts := picture.getparent().find("{*}srcRect")) is not None:
        return tuple(_share(cuts.get(side, ""), 100_000) for side in "ltrb")
    return tuple(_share(picture.get(f"crop{side}", ""), 1) for side in ("left", "top", "right", "bottom"))


def _share(value: str, whole: int) -> float:
    found = re.fullmatch(r"(\d*\.?\d+)([%f]?)", value)
    return float(found[1]) / {"%": 100, "f": 65_536, "": whole}[found[2]] if found else 0


def is_hidden(drawing: Any) -> bool:
    if "visibility:hidden" in drawing.get("style", ""):
        return True
    return attributes_of(drawing.find("{*}docPr")).get("hidden") in ("1", "true")


def _behind_text(root: Any) -> Iterator[Any]:
    for one in root.iter("{*}anchor", "{urn:schemas-microsoft-com:vml}*"):
        if one.get("behindDoc") in ("1", "true") or "z-index:-" in one.get("style", ""):
            yield one


def has_picture_behind(paragraph: Any) -> bool:
    return next(_behind_text(paragraph), None) is not None


def has_page_picture(header: Any) -> bool:
    """Whether the header puts a picture behind the whole page. A watermark's letters make none."""
    return any(_area(one) > _HALF_A_PAGE and one.find("{*}textpath") is None for one in _behind_text(header))
