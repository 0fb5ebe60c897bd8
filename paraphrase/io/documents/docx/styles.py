"""How a docx document's styles and direct formatting make its text look."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from paraphrase.io.documents.visibility import WHITE, Look, hex_colour

_LONGEST_STYLE_CHAIN = 20
_HIGHLIGHTS = {"white": WHITE, "black": (0, 0, 0), "yellow": (255, 255, 0)}
_TEXT_EFFECTS = "{http://schemas.microsoft.com/office/word/2010/wordml}"


def attribute(element: Any, name: str = "val") -> str:
    """An attribute in the element's own namespace, which Strict documents spell differently."""
    return "" if element is None else element.get(f"{element.tag.partition('}')[0]}}}{name}", "")


def is_on(switch: Any) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")


def shaded(look: Look, shading: Any) -> Look:
    if shading is None or attribute(shading) == "nil":
        return look
    if attribute(shading) not in ("clear", ""):  # A pattern, which mixes two colours.
        is_solid = attribute(shading) == "solid"
        return replace(look, background=hex_colour(attribute(shading, "color")) if is_solid else None)
    return replace(look, background=hex_colour(attribute(shading, "fill")) or look.background)


def _formatted(look: Look, properties: Any) -> Look:
    for setting in () if properties is None else properties:
        match setting.tag.rpartition("}")[2], attribute(setting):
            case "vanish", _:
                look = replace(look, hidden=is_on(setting))
            case "sz", size if size.removesuffix("pt").replace(".", "", 1).isdecimal():
                look = replace(look, points=float(size[:-2]) if size.endswith("pt") else float(size) / 2)
            case "w", percent if percent.removesuffix("%").isdecimal():
                look = replace(look, width_scale=int(percent.removesuffix("%")) / 100 or 1)
            case "color", colour:
                look = replace(look, colour=hex_colour(colour))
            case "shd", _ if properties.find("{*}highlight") is None:  # A highlight is drawn over shading.
                look = shaded(look, setting)
            case "highlight", colour if colour != "none":
                look = replace(look, background=_HIGHLIGHTS.get(colour))
            case "textFill" | "textOutline", _:
                look = _with_effects(look, properties)
    return look


def _with_effects(look: Look, properties: Any) -> Look:
    """Letters with an outline are seen whatever fills them, and letters with neither are not."""
    if properties.find(f"{_TEXT_EFFECTS}textOutline/{_TEXT_EFFECTS}solidFill") is not None:
        return replace(look, colour=None)
    is_unfilled = properties.find(f"{_TEXT_EFFECTS}textFill/{_TEXT_EFFECTS}noFill") is not None
    return replace(look, hidden=look.hidden or is_unfilled)


class Styles:
    def __init__(self, root: Any) -> None:
        styles = [] if root is None else root.findall("{*}style")
        self._by_id = {attribute(style, "styleId"): style for style in styles}
        self._defaults = None if root is None else root.find("{*}docDefaults/{*}rPrDefault/{*}rPr")
        self._default_paragraph = next(
            (
                name
                for name, style in self._by_id.items()
                if attribute(style, "type") == "paragraph" and attribute(style, "default") in ("1", "true")
            ),
            "",
        )

    def page(self, document: Any) -> Look:
        background = hex_colour(attribute(document.find("{*}background"), "color"))
        return _formatted(Look(background=background or WHITE), self._defaults)

    def table(self, look: Look, table: Any) -> Look:
        """Which cells a table style shades is not worked out, so its background is unknown."""
        for style in self._chain(attribute(table.find("{*}tblPr/{*}tblStyle"))):
            if style.find(".//{*}shd") is not None:
                look = replace(look, background=None)
        return shaded(look, table.find("{*}tblPr/{*}shd"))

    def paragraph(self, look: Look, paragraph: Any) -> Look:
        for style in self._chain(attribute(paragraph.find("{*}pPr/{*}pStyle")) or self._default_paragraph):
            look = _formatted(shaded(look, style.find("{*}pPr/{*}shd")), style.find("{*}rPr"))
        return shaded(look, paragraph.find("{*}pPr/{*}shd"))

    def run(self, look: Look, run: Any) -> Look:
        if (properties := run.find("{*}rPr")) is None:
            return look
        for style in self._chain(attribute(properties.find("{*}rStyle"))):
            look = _formatted(look, style.find("{*}rPr"))
        return _formatted(look, properties)

    def is_quote(self, paragraph: Any) -> bool:
        style = self._by_id.get(attribute(paragraph.find("{*}pPr/{*}pStyle")))
        return style is not None and "quot" in attribute(style.find("{*}name")).lower()

    def _chain(self, name: str) -> Iterator[Any]:
        """The style and those that it is based on, the most basic first."""
        chain: list[Any] = []
        while name in self._by_id and len(chain) < _LONGEST_STYLE_CHAIN:
            chain.append(self._by_id[name])
            name = attribute(chain[-1].find("{*}basedOn"))
        return reversed(chain)
