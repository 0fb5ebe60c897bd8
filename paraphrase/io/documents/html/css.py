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
_PROPERTIES = frozenset(
    (
        *("display", "visibility", "opacity", "color", "font-size", "font", "position", "overflow"),
        *("background", "background-color", "background-image", "text-shadow", *_OFFSETS, *_SIZES),
        *("animation", "animation-name", "transition", "text-align", "vertical-align", "page-break-before"),
    )
)
_LENGTH = re.compile(r"(-?\d*\.?\d+)(px|pt|r?em|%|)(?:/\S+)?")
_POINTS = {"px": 0.75, "": 0.75, "pt": 1, "rem": 12}
_OTHER_MEDIA = re.compile(r"print|max-width|dark|\bnot\b")
_OFF_SCREEN_POINTS = -700

Declarations = tuple[tuple[str, str, bool], ...]  # Each a property, its value, and whether it is important.


class StyleSheet:
    def __init__(self, texts: Iterable[str]) -> None:
        self._matcher = cssselect2.Matcher()
        for rule in (rule for text in texts for rule in _screen_rules(text)):
            declarations = _declarations(tinycss2.serialize(rule.content))
            selectors = tinycss2.serialize(rule.prelude)
            # "~" serves menus that open and close, and takes quadratic time to match.
            if declarations and "~" not in selectors:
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
        declarations += _declarations(attribute("style", ""))
        for name, value, _ in sorted(declarations, key=lambda declaration: declaration[2]):
            style.pop(name, None)  # The order settles a shorthand against a longhand.
            style[name] = value
        return style


def _screen_rules(css: Any) -> Iterator[Any]:
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword in ("media", "layer") and rule.content:
            yield from (
                () if _OTHER_MEDIA.search(tinycss2.serialize(rule.prelude)) else _screen_rules(rule.content)
            )


@lru_cache(maxsize=1024)
def _declarations(css: str) -> Declarations:
    return tuple(
        (one.lower_name, tinycss2.serialize(one.value).strip().lower(), one.important)
        for one in tinycss2.parse_blocks_contents(css)
        if one.type == "declaration" and one.lower_name in _PROPERTIES
    )


def styled(look: Look, style: dict[str, str]) -> Look:
    """The look of an element's text, given its parent's."""
    if style.get("position") in ("absolute", "fixed"):  # It may lie over anything.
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
    if style.get("text-shadow", "none") != "none":
        look = replace(look, colour=None, is_transparent=False)
    if "vertical-align" in style:
        look = replace(look, is_raised=style["vertical-align"] == "super")
    return replace(look, hidden=True) if _hides(style) else look


def _hides(style: dict[str, str]) -> bool:
    def any_below(names: tuple[str, ...], points: float) -> bool:
        lengths = (_points(style.get(name, ""), 12) for name in names)
        return any(length is not None and length < points for length in lengths)

    fades_in = any(
        style.get(name, "none") != "none" for name in ("animation", "animation-name", "transition")
    )
    return (
        style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or (bool(re.fullmatch(r"0%?|0?\.0\d*", style.get("opacity", ""))) and not fades_in)
        or any_below(_OFFSETS, _OFF_SCREEN_POINTS)
        or (style.get("overflow") == "hidden" and any_below(_SIZES, 1))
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
