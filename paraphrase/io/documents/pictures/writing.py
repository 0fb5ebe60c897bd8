"""Whether a picture looks like writing. This takes a hundredth of the time that OCR does."""

import math
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageOps

from paraphrase.io.documents.visibility import FAINTEST_CONTRAST

_EDGES_OF_A_FEW_LINES = 1500
# Lines are sought in upright strips, each about two words wide, so that a slant or a photo beside them
# does no harm. Densities are the shares of a row's pixels that lie on an edge.
_STRIPS, _WIDTHS = 10, (1000, 400)  # The second width is for large letters.
_SHARP_CONTRAST, _DARK = 40, 90
_BLANK_DENSITY, _GAP_DENSITY, _LINE_DENSITY = 0.015, 0.06, 0.17
_LOWEST_LINE, _HIGHEST_LINE = 4, 50
_STRIPS_OF_A_SENTENCE, _STRIPS_OF_A_PARAGRAPH = 5, 20

Line = tuple[int, float, float]  # Its strip, and its top and bottom as shares of the height.


class Writing(NamedTuple):
    """`box` holds all its lines, in shares of the picture's width and height: left, top, right, bottom."""

    box: tuple[float, float, float, float]
    is_ample: bool  # More than the labels of a chart.


def find_writing(grey: Any) -> Writing | None:
    """Lines of print or handwriting, dark or light."""
    grey = ImageOps.autocontrast(_scaled(grey, _WIDTHS[0]))
    lines = max((_continued(list(_lines(_scaled(grey, width)))) for width in _WIDTHS), key=len)
    if len(lines) < _STRIPS_OF_A_SENTENCE:
        return None
    places, tops, bottoms = zip(*lines, strict=True)
    left, right = (min(places) - 1) / _STRIPS, (max(places) + 2) / _STRIPS
    room = 2 * _HIGHEST_LINE / grey.height  # A paragraph's short last line may have been missed.
    box = max(left, 0), max(min(tops) - room, 0), min(right, 1), min(max(bottoms) + room, 1)
    return Writing(box, len(lines) >= _STRIPS_OF_A_PARAGRAPH)


def _scaled(grey: Any, width: int) -> Any:
    return grey.resize((width, min(max(grey.height * width // grey.width, 1), 20 * width)))


def _lines(grey: Any) -> Iterator[Line]:
    """Each band of many strokes that has a blank row on both sides."""
    edges = _differences(grey).point(lambda step: 255 * (step >= _SHARP_CONTRAST))
    table = edges.resize((_STRIPS, grey.height), Image.Resampling.BOX).tobytes()
    for strip in range(_STRIPS):
        densities, bottom = table[strip::_STRIPS], 0
        for _, rows in groupby(densities, lambda density: density > 255 * _GAP_DENSITY):
            band = list(rows)
            top, bottom = bottom, bottom + len(band)
            if _LOWEST_LINE <= len(band) <= _HIGHEST_LINE and sum(band) > 255 * _LINE_DENSITY * len(band):
                reach = len(band) // 2
                sides = densities[max(top - reach, 0) : top], densities[bottom : bottom + reach]
                if all(min(side, default=0) <= 255 * _BLANK_DENSITY for side in sides):
                    yield strip, top / grey.height, bottom / grey.height


def _continued(lines: list[Line]) -> list[Line]:
    """Those that go on in the next strip, as the bands of a photograph seldom do."""
    strips = {strip: list(found) for strip, found in groupby(lines, itemgetter(0))}
    return [
        (strip, top, bottom)
        for strip, top, bottom in lines
        if any(
            abs(top - its_top) + abs(bottom - its_bottom) < 0.8 * (bottom - top)
            for _, its_top, its_bottom in (*strips.get(strip - 1, ()), *strips.get(strip + 1, ()))
        )
    ]


def is_written_page(grey: Any) -> bool:
    """Paper is mostly light, and some of its rows cross far more strokes than a table or a frame has."""
    is_paper = sum(grey.histogram()[140:]) > 0.6 * math.prod(grey.size)
    rows = (grey.crop((0, y, grey.width, y + 1)) for y in range(0, grey.height, 3))
    return (
        is_paper and edges_in(grey) > _EDGES_OF_A_FEW_LINES and sum(edges_in(row) > 60 for row in rows) >= 3
    )


def cut_out(grey: Any, box: tuple[float, float, float, float]) -> Any:
    """The part in `box`, which is as in `Writing`."""
    return grey.crop([round(share * length) for share, length in zip(box, grey.size * 2, strict=True)])


def dark_on_light(grey: Any) -> Any:
    """With each dark ground inverted, since Tesseract takes one for a photograph."""
    ground = grey.reduce(max(grey.width // 100, 1)).filter(ImageFilter.MedianFilter(7))
    is_dark = ground.point(lambda tone: 255 * (tone < _DARK)).resize(grey.size, Image.Resampling.NEAREST)
    return Image.composite(ImageOps.invert(grey), grey, is_dark)


def edges_in(image: Any) -> int:
    """How many pixels differ clearly from their left neighbour."""
    return sum(_differences(image.convert("L")).histogram()[FAINTEST_CONTRAST:])


def _differences(grey: Any) -> Any:
    return ImageChops.difference(grey, ImageChops.offset(grey, 1, 0))
