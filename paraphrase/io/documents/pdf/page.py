"""What the worker process reports of a PDF page. Lengths are in points, and y grows upwards."""

from collections.abc import Sequence
from dataclasses import dataclass

from paraphrase.io.documents.visibility import Piece

SLANTED = 4
GUTTER_EMS = 0.8


@dataclass(slots=True)
class Fragment:
    """Text on one line with no gap as wide as a gutter. `turn` is in quarter turns, or `SLANTED`."""

    pieces: list[Piece]
    left: float
    right: float
    baseline: float
    em: float
    turn: int
    order: int  # Of drawing.

    @property
    def text(self) -> str:
        return "".join(text for text, concealment in self.pieces if not concealment)


@dataclass
class Page:
    """`is_scan` means that the page shows a picture of writing, and has little text of its own.

    A page with more may have an unread picture beside it. A text layer is the invisible text over a scan.
    """

    fragments: list[Fragment]
    is_scan: bool = False
    has_unread_picture: bool = False
    has_text_layer: bool = False
    has_handwriting: bool = False


def upright(box: Sequence[float], turn: int) -> tuple[float, float, float, float]:
    """From a page's left, bottom, right and top to the left, right, bottom and top for text of that turn."""
    left, bottom, right, top = box
    return (
        (left, right, bottom, top),
        (bottom, top, -right, -left),
        (-right, -left, -top, -bottom),
        (-top, -bottom, left, right),
    )[turn % 4]
