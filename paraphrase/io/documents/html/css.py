"""How a page's own CSS makes its text look. Linked style sheets are never fetched."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

import cssselect2
import tinycss2
from tinycss2.color3 import parse_color

from paraphrase.io.documents.visibility import Colour, Look

_OFFSETS = ("left", "top", "text-indent", "margin-left")
_SIZES = ("width", "height", "max-width", "max-height")
_ROOM = ("padding", "padding-top", "padding-bottom", "min-height")
# With one of these, letters may be seen whatever their colour.
_EFFECTS = ("text-shadow", "-webkit-text-stroke", "-webkit-text-stroke-width", "filter", "mix-blend-mode")
_PROPERTIES = frozenset(
    (
        *("display", "visibility", "opacity", "color", "font-size", "font", "position", "overflow"),
        *("background", "background-color", "background-image", "box-shadow"),
        *("animation", "animation-name", "transition", "text-align", "vertical-align", "page-break-before"),
        *(*_OFFSETS, *_SIZES, *_ROOM, *_EFFECTS),
    )
)
_LENGTH = re.compile(r"(-?\d*\.?\d+)(px|pt|r?em|%|)(?:/\S+)?")
_POINTS = {"px": 0.75, "": 0.75, "pt": 1, "rem": 12}
_CONDITIONS = ("media", "layer", "supports", "container")
_OTHER_MEDIA = re.compile(r"print|max-(device-)?width|\(\s*width\s*<|<=?\s*width\s*<|dark|\bnot\b")
_UNSET = re.compile("none|normal|initial|inherit|unset|auto|0[a-z%]*")
_LONGEST_NESTED_SELECTOR = 1_000
_MOST_SIBLINGS_TO_MATCH = 200  # "~" takes quadratic time.
_OFF_SCREEN_POINTS = -700

Declarations = tuple[tuple[str, str, bool], ...]  # Each a property, its value, and whether it is important.


class StyleSheet:
    def __init__(self, texts: Iterable[str], most_siblings: int) -> None:
        self._matcher = cssselect2.Matcher()
        for selectors, declarations in (rule for text in texts for rule in _screen_rules(text)):
            if declarations and (most_siblings <= _MOST_SIBLINGS_TO_MATCH or "~" not in selectors):
                try:
                    for selector in cssselect2.compile_selector_list(selectors):
                        self._matcher.add_selector(selector, declarations)
                except cssselect2.SelectorError:
                    continue  # A browser skips such a rule too.

    def style_of(self, element: cssselect2.ElementWrapper) -> dict[str, str]:
        attribute = element.etree_element.get
        legacy = {"color": attribute("color") or attribute("text"), "background": attribute("bgcolor")}
        style = {
            name: re.sub("^(?=[0-9a-f]{6}$)", "#", value.lower()) for name, value in legacy.items() if value
        }
        if attribute("background"):
            style["background-image"] = "url()"
        if attribute("hidden") not in (None, "until-found"):
            style["display"] = "none"
        declarations = [
            one for *_, pseudo, found in self._matcher.match(element) if not pseudo for one in found
        ]
        declarations += _own_declarations(attribute("style", ""))
        for name, value, _ in sorted(declarations, key=lambda declaration: declaration[2]):
            style.pop(name, None)  # The order settles a shorthand against a longhand.
            style[name] = value
        return style


def is_for_screen(media: str) -> bool:
    """Whether one of the queries holds on a wide, light screen."""
    return not all(map(_OTHER_MEDIA.search, media.lower().split(",")))


def _screen_rules(css: Any, outer: str = "") -> Iterator[tuple[str, Declarations]]:
    """Each rule's selectors and declarations. `outer` are the selectors of the rule that holds them."""
    nodes = tinycss2.parse_blocks_contents(css) if outer else tinycss2.parse_stylesheet(css)
    yield outer, _declarations(nodes)
    for rule in (node for node in nodes if node.type in ("qualified-rule", "at-rule") and node.content):
        prelude = tinycss2.serialize(rule.prelude)
        if rule.type == "at-rule":
            if rule.lower_at_keyword in _CONDITIONS and is_for_screen(prelude):
                yield from _screen_rules(rule.content, outer)
        elif not outer:
            yield from _screen_rules(rule.content, prelude)
        elif len(outer) * (prelude.count(",") + prelude.count("&") + 1) <= _LONGEST_NESTED_SELECTOR:
            inner = (one if "&" in one else f"& {one}" for one in prelude.split(","))
            joined = ",".join(one.replace("&", f":is({outer})") for one in inner)
            yield from _screen_rules(rule.content, joined)


@lru_cache(maxsize=1024)
def _own_declarations(attribute: str) -> Declarations:
    return _declarations(tinycss2.parse_blocks_contents(attribute))


def _declarations(nodes: list[Any]) -> Declarations:
    return tuple(
        (one.lower_name, tinycss2.serialize(one.value).strip().lower(), one.important)
        for one in nodes
        if one.type == "declaration" and one.lower_name in _PROPERTIES
    )


def _has_any(style: dict[str, str], *names: str) -> bool:
    return any(not _UNSET.fullmatch(style.get(name, "none")) for name in names)


def styled(look: Look, style: dict[str, str]) -> Look:
    """The look of an element's text, given its parent's."""
    if style.get("position", "static") != "static":  # It may lie over anything, or hold a backdrop.
        look = replace(look, background=None)
    for name, value in style.items():
        if value in ("inherit", "unset"):
            continue
        if name == "color":
            is_clear = _opacity(value) < 0.1 and "gradient" not in str(style)
            look = replace(look, colour=_colour(value), is_transparent=is_clear)
        elif name.startswith("background") and value not in ("none", "initial") and _opacity(value) > 0:
            has_image = style.get("background-image", "none") != "none"
            look = replace(look, background=None if has_image else _colour(value))
        elif name in ("font-size", "font"):
            sizes = (
                _points(word, look.points) for word in value.split() if not re.fullmatch("[1-9]00", word)
            )
            look = replace(look, points=next((size for size in sizes if size is not None), 12))
        elif name == "visibility":
            look = replace(look, is_invisible=value in ("hidden", "collapse"))
    if "inset" in style.get("box-shadow", ""):
        look = replace(look, background=None)
    if _has_any(style, *_EFFECTS):
        look = replace(look, colour=None, is_transparent=False)
    if "vertical-align" in style:
        look = replace(look, is_raised=style["vertical-align"] == "super")
    return replace(look, hidden=True) if _hides(style) else look


def _hides(style: dict[str, str]) -> bool:
    def any_below(names: tuple[str, ...], points: float) -> bool:
        lengths = (_points(style.get(name, ""), 12) for name in names)
        return any(length is not None and length < points for length in lengths)

    fades_in = _has_any(style, "animation", "animation-name", "transition")
    return (
        style.get("display") == "none"
        or (bool(re.fullmatch(r"0%?|0?\.0\d*", style.get("opacity", ""))) and not fades_in)
        or any_below(_OFFSETS, _OFF_SCREEN_POINTS)
        or (style.get("overflow") == "hidden" and any_below(_SIZES, 1) and not _has_any(style, *_ROOM))
    )


def _points(length: str, parent_points: float) -> float | None:
    if not (found := _LENGTH.fullmatch(length)):
        return None
    return float(found[1]) * (_POINTS | {"em": parent_points, "%": parent_points / 100})[found[2]]


def _opacity(colour: str) -> float:
    return float(getattr(parse_color(colour), "alpha", 1))


def _colour(value: str) -> Colour | None:
    """None unless the value is one opaque colour."""
    colour = parse_color(value)
    return (
        tuple(round(255 * channel) for channel in colour[:3]) if getattr(colour, "alpha", 0) > 0.9 else None
    )
