"""A picture as a document places it."""

import math
from collections.abc import Callable, Hashable
from typing import NamedTuple


class Picture(NamedTuple):
    """`source` tells one file from another, and `area` is the room that it takes, in square points.

    `crop` is what is cut off at the left, top, right and bottom: in the units of `whole`, its full width and
    height, or else in points at its own resolution.
    """

    source: Hashable
    load: Callable[[], bytes]
    area: float = math.inf
    crop: tuple[float, ...] = (0, 0, 0, 0)
    whole: tuple[float, float] | None = None
