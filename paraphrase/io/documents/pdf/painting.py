"""Which of a PDF page's text objects leave a mark, found by rendering the page with and without them."""

import ctypes
import math
from dataclasses import dataclass
from typing import Any

import pypdfium2.raw as pdfium
from PIL import ImageChops, ImageStat

from paraphrase.io.documents.pictures.writing import edges_in
from paraphrase.io.documents.visibility import FAINTEST_CONTRAST, TINY_POINTS, WHITE, Colour, blends

_FILLED, _STROKED = (0, 2, 4, 6), (1, 2, 5, 6)  # The PDF's text rendering modes.
_LONGEST_SIDE = 1200
_A4_HEIGHT = 842
_INK_UNDER_A_WORD = 0.12
CLIPPED = "clipped"


@dataclass
class TextObject:
    """Characters that are drawn alike. `concealment` is as in `Piece`, or `CLIPPED` by honest layout."""

    handle: Any
    em: float
    width_scale: float
    angle: float
    box: list[float]  # Left, bottom, right and top.
    length: int = 0  # Not counting spaces.
    concealment: str = ""


def address(handle: Any) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def _paints(handle: Any) -> list[Colour | None]:
    """The colours that the object is filled and stroked with; None for one that is not plain."""
    mode = pdfium.FPDFTextObj_GetTextRenderMode(handle)
    getters = [pdfium.FPDFPageObj_GetFillColor] * (mode in _FILLED)
    getters += [pdfium.FPDFPageObj_GetStrokeColor] * (mode in _STROKED)
    paints: list[Colour | None] = []
    for get in getters:
        *channels, alpha = values = [ctypes.c_uint() for _ in range(4)]
        if not get(handle, *values):
            paints.append(None)
        elif alpha.value >= FAINTEST_CONTRAST / 2:
            paints.append(tuple(channel.value for channel in channels))
    return paints


def _is_clipped(handle: Any) -> bool:
    """As a line is that a browser prints across two pages, or that overflows its cell."""
    return bool(pdfium.FPDFClipPath_CountPaths(pdfium.FPDFPageObj_GetClipPath(handle)) > 0)


def mark_concealed(page: Any, objects: dict[int, TextObject]) -> tuple[Any, bool]:
    """Set each object's `concealment`, and leave the page's text invisible.

    Gives a grey image of what else the page shows, if anything, and whether the text is a scan's text layer.
    """
    left, bottom, right, top = page.get_bbox()
    paints = {key: _paints(one.handle) for key, one in objects.items()}
    drawn = list(page.get_objects())
    in_figures = {address(one.raw) for one in drawn if one.level}
    has_own_text = sum(one.length for key, one in objects.items() if key not in in_figures) > 100
    has_graphics = any(one.type not in (pdfium.FPDF_PAGEOBJ_TEXT, pdfium.FPDF_PAGEOBJ_FORM) for one in drawn)
    renders = _Renders(page, drawn) if has_graphics else None
    enlargement = max(1, _A4_HEIGHT / 2 / max(right - left, top - bottom, 1))  # A small page is shown larger.
    unmarked: list[tuple[TextObject, float]] = []
    for key, one in objects.items():
        out_of_sight = CLIPPED if key in in_figures else "hidden"
        if one.em * min(1, 2 * one.width_scale) * enlargement <= TINY_POINTS:
            one.concealment = CLIPPED if key in in_figures and has_own_text else "tiny"  # A label.
        elif one.box[2] < left or one.box[0] > right or one.box[3] < bottom or one.box[1] > top:
            one.concealment = out_of_sight
        elif one.length:
            background = renders.background(one.box) if renders else WHITE
            if not paints[key]:
                one.concealment = "hidden"
            elif all(paint and blends(paint, background) for paint in paints[key]):
                one.concealment = "white"
            elif renders and not renders.text_shows(one.box):
                one.concealment = CLIPPED if _is_clipped(one.handle) else out_of_sight
            if one.concealment and renders:
                unmarked.append((one, renders.ink(one.box)))
    # Invisible text that lies on a picture of words is the text layer that OCR programs add.
    on_ink = sum(one.length for one, ink in unmarked if ink > _INK_UNDER_A_WORD)
    has_text_layer = on_ink > max(20, sum(one.length for one in objects.values()) / 2)
    for one, ink in unmarked:
        if ink > (0 if has_text_layer else _INK_UNDER_A_WORD):
            one.concealment = ""
    return renders and renders.backdrop.convert("L"), has_text_layer


class _Renders:
    def __init__(self, page: Any, drawn: list[Any]) -> None:
        page.set_rotation(0)
        self._left, _, _, self._top = page.get_bbox()
        self._scale = _LONGEST_SIDE / max(page.get_size())
        whole = page.render(self._scale, draw_annots=False, may_draw_forms=False).to_pil().convert("RGB")
        for one in drawn:
            if one.type == pdfium.FPDF_PAGEOBJ_TEXT:
                pdfium.FPDFTextObj_SetTextRenderMode(one.raw, pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
        self.backdrop = (
            page.render(self._scale, draw_annots=False, may_draw_forms=False).to_pil().convert("RGB")
        )
        self._text = ImageChops.difference(whole, self.backdrop)

    def _crop(self, image: Any, box: list[float]) -> Any:
        left, right = (int((x - self._left) * self._scale) for x in (box[0], box[2]))
        top, bottom = (int((self._top - y) * self._scale) for y in (box[3], box[1]))
        left, top = min(max(left, 0), image.width - 1), min(max(top, 0), image.height - 1)
        right, bottom = min(max(right, left) + 1, image.width), min(max(bottom, top) + 1, image.height)
        return image.crop((left, top, right, bottom))

    def background(self, box: list[float]) -> Colour:
        region = self._crop(self.backdrop, box)
        if plain := region.getcolors(1):
            return tuple(plain[0][1])
        return tuple(ImageStat.Stat(region).median)

    def text_shows(self, box: list[float]) -> bool:
        return self._crop(self._text, box).getbbox() is not None

    def ink(self, box: list[float]) -> float:
        """The share of the backdrop's pixels that lie on a stroke's edge, which a rule has few of."""
        region = self._crop(self.backdrop, box)
        return edges_in(region) / math.prod(region.size)
