"""How a docx document's styles and direct formatting make its text look."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from paraphrase.io.documents.archive import attributes_of, tag_of
from paraphrase.io.documents.document import Mark
from paraphrase.io.documents.seen_text import role_of_style
from paraphrase.io.documents.visibility import WHITE, Look, hex_colour, points_in

_LONGEST_STYLE_CHAIN = 20
_HIGHLIGHTS = {"white": WHITE, "black": (0, 0, 0), "yellow": (255, 255, 0)}
_EFFECTS = frozenset({"textFill", "textOutline", "outline", "shadow", "emboss", "imprint", "glow"})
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
    has_effects = False
    for setting in () if properties is None else properties:
        match tag_of(setting), attribute(setting):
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
            case "vertAlign", place:
                look = replace(look, is_raised=place == "superscript")
            case effect, _ if effect in _EFFECTS and is_on(setting):
                has_effects = True
    return _with_effects(look, properties) if has_effects else look


def _with_effects(look: Look, properties: Any) -> Look:
    """Letters with an outline, a shadow or a relief are seen whatever fills them."""
    switches = (properties.find(f"{{*}}{tag}") for tag in ("outline", "shadow", "emboss", "imprint", "glow"))
    is_outlined = properties.find(f"{_TEXT_EFFECTS}textOutline/{_TEXT_EFFECTS}solidFill") is not None
    if is_outlined or any(
        is_on(one) and attribute(one, "rad") != "0" and attribute(one, "algn") != "none" for one in switches
    ):
        return replace(look, colour=None)
    if properties.find(f"{_TEXT_EFFECTS}textFill/{_TEXT_EFFECTS}gradFill") is not None:
        return replace(look, colour=None)
    is_unfilled = properties.find(f"{_TEXT_EFFECTS}textFill/{_TEXT_EFFECTS}noFill") is not None
    return replace(look, hidden=look.hidden or is_unfilled)


class DocxStyles:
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
        background = hex_colour(attribute(document.find("{*}background"), "color")) or WHITE
        has_picture = document.find("{*}background/*") is not None
        return _formatted(Look(background=None if has_picture else background), self._defaults)

    def table(self, look: Look, table: Any) -> Look:
        """Which cells a table style shades is not worked out, so its background is unknown."""
        for style in self._chain(attribute(table.find("{*}tblPr/{*}tblStyle"))):
            if style.find(".//{*}shd") is not None:
                look = replace(look, background=None)
        return shaded(look, table.find("{*}tblPr/{*}shd"))

    def paragraph(self, look: Look, paragraph: Any) -> Look:
        look = shaded(look, next(reversed(self._settings(paragraph, "shd")), None))
        for style in self._styles_of(paragraph):
            look = _formatted(look, style.find("{*}rPr"))
        return look

    def run(self, look: Look, run: Any) -> Look:
        if not (found := run.findall("{*}rPr")):
            return look
        properties = found[-1]  # In an equation, its own settings come first.
        for style in self._chain(attribute(properties.find("{*}rStyle"))):
            look = _formatted(look, style.find("{*}rPr"))
        return _formatted(look, properties)

    def role(self, paragraph: Any) -> Mark | None:
        names = (attribute(style.find("{*}name")) for style in self._styles_of(paragraph))
        return next(filter(None, map(role_of_style, names)), None)

    def indent(self, paragraph: Any) -> float | None:
        """As `SeenText.end_paragraph` takes it."""
        indents = {
            name: value
            for one in self._settings(paragraph, "ind")
            for name, value in attributes_of(one).items()
        }
        alignment = attribute(next(reversed(self._settings(paragraph, "jc")), None))
        is_listed = indents.get("hanging", "0") != "0" or self._settings(paragraph, "numPr")
        if is_listed or alignment in ("center", "right", "end") or tag_of(paragraph.getparent()) == "tc":
            return None
        left = indents.get("left") or indents.get("start", "0")
        return points_in(left) or points_in(f"{left}pt") / 20  # A bare number is in twentieths of a point.

    def _settings(self, paragraph: Any, name: str) -> list[Any]:
        """Those of the paragraph's styles, and then its own."""
        found = (one.find(f"{{*}}pPr/{{*}}{name}") for one in (*self._styles_of(paragraph), paragraph))
        return [setting for setting in found if setting is not None]

    def _styles_of(self, paragraph: Any) -> Iterator[Any]:
        return self._chain(attribute(paragraph.find("{*}pPr/{*}pStyle")) or self._default_paragraph)

    def _chain(self, name: str) -> Iterator[Any]:
        """The style and those that it is based on, the most basic first."""
        chain: list[Any] = []
        while name in self._by_id and len(chain) < _LONGEST_STYLE_CHAIN:
            chain.append(self._by_id[name])
            name = attribute(chain[-1].find("{*}basedOn"))
        return reversed(chain)
