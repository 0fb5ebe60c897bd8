"""How an OpenDocument's styles make its text look."""

from dataclasses import replace
from functools import cache
from typing import Any

from paraphrase.io.documents.archive import attributes_of, tag_of
from paraphrase.io.documents.document import Mark
from paraphrase.io.documents.seen_text import role_of_style
from paraphrase.io.documents.visibility import Look, hex_colour, points_in

Settings = dict[str, str]

_LONGEST_STYLE_CHAIN = 20


class Style:
    """A style's settings, merged with those that it inherits: of its letters, and of the box around them."""

    def __init__(self, chain: list[Any]) -> None:
        self.letters: Settings = {}
        self.box: Settings = {}
        self.role: Mark | None = None
        self.page = attributes_of(chain[-1]).get("master-page-name") if chain else None
        for style in chain:
            self.role = role_of_style(attributes_of(style).get("name", "").replace("_20_", " ")) or self.role
            for properties in style:
                settings = attributes_of(properties)
                if "href" in attributes_of(properties.find("{*}background-image")):
                    settings["fill"] = "bitmap"
                if "color" in settings:
                    settings = {"opacity": "", "use-window-font-color": ""} | settings
                (self.letters if tag_of(properties) == "text-properties" else self.box).update(settings)

    def applied_to(self, look: Look) -> Look:
        return _lettered(_filled(_filled(look, self.box), self.letters), self.letters)

    @property
    def indent(self) -> float | None:
        """As `SeenText.end_paragraph` takes it."""
        is_hanging = points_in(self.box.get("text-indent", "")) < 0
        is_running = self.box.get("text-align") not in ("center", "end", "right") and not is_hanging
        return points_in(self.box.get("margin-left", "")) if is_running else None


def _filled(look: Look, settings: Settings) -> Look:
    if (fill := settings.get("fill", "none")) != "none":
        return replace(look, background=hex_colour(settings.get("fill-color")) if fill == "solid" else None)
    colour = hex_colour(settings.get("background-color"))
    return replace(look, background=colour) if colour else look


def _lettered(look: Look, settings: Settings) -> Look:
    # LibreOffice saves its automatic colour, which is always seen, with an opacity of 0%.
    if settings.get("use-window-font-color") == "true":
        look = replace(look, colour=None, is_transparent=False)
    elif "color" in settings or ("opacity" in settings and look.colour):
        colour = hex_colour(settings.get("color")) or look.colour
        look = replace(look, colour=colour, is_transparent=_share(settings.get("opacity", "")) < 0.05)
    if settings.get("text-outline") == "true" or any(
        settings.get(effect, "none") != "none" for effect in ("text-shadow", "font-relief")
    ):
        look = replace(look, colour=None)
    if size := settings.get("font-size"):
        look = replace(look, points=points_in(size) or look.points * _share(size))
    if "text-scale" in settings:
        look = replace(look, width_scale=_share(settings["text-scale"]) or 1)
    if position := settings.get("text-position"):
        look = replace(look, is_raised=position.startswith(("super", *"123456789")))
    return replace(look, hidden=settings["display"] == "none") if "display" in settings else look


def _share(percent: str) -> float:
    return float(percent[:-1]) / 100 if percent.endswith("%") else 1


class OdtStyles:
    def __init__(self, roots: list[Any]) -> None:
        self._by_name = {
            (attributes_of(style).get("family", "page"), attributes_of(style).get("name")): style
            for root in roots
            for style in root.iter("{*}style", "{*}default-style", "{*}page-layout")
        }
        self.named = cache(self._named)

    def _named(self, family: str, name: str | None) -> Style:
        chain: list[Any] = []
        while name and (family, name) in self._by_name and len(chain) < _LONGEST_STYLE_CHAIN:
            chain.append(self._by_name[family, name])
            name = attributes_of(chain[-1]).get("parent-style-name")
        return Style(chain[::-1])

    def page(self, masters: list[Any]) -> Look:
        """Which page a paragraph falls on is not known, so neither is the background where pages differ."""
        default = self._by_name.get(("paragraph", None))
        look = Style([] if default is None else [default]).applied_to(Look())
        backgrounds = {
            self.named("drawing-page", names.get("style-name"))
            .applied_to(self.named("page", names.get("page-layout-name")).applied_to(look))
            .background
            for names in map(attributes_of, masters)
        } or {look.background}
        return replace(look, background=backgrounds.pop() if len(backgrounds) == 1 else None)
