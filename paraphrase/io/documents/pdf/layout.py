"""A page's fragments as lines in reading order, without running heads and page numbers."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median

from paraphrase.io.documents.pdf.page import GUTTER_EMS, SLANTED, Fragment
from paraphrase.io.documents.seen_text import MOST_WORDS_IN_A_RUNNING_HEAD
from paraphrase.io.documents.visibility import Piece
from paraphrase.io.documents.vocabulary import words_of

Row = list[Fragment]

PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*((page|стр\.?|страница) *)?\d{1,4}( *(of|из|/) *\d+)?[-–—\]) ]*", re.IGNORECASE
)
LIST_MARK = re.compile(r"([\[(]?(\d{1,3}(\.\d{1,2})*|[^\W\d_]|[ivx]{2,4})[.)\]]|[^\w\s(«“\"])(\s|$)")
_DEEPEST_HANG_EMS = 4
_NARROWEST_COLUMN_EMS = 5  # List marks and a table of contents' numbers make no column.
_SHORTEST_LINE_OF_PROSE = 15
_MOST_EDGES_TRIED = 12
_MOST_CUTS = 12
_MOST_LINES_IN_A_MARGIN = 4


def pieces_of(row: Row) -> list[Piece]:
    pieces = list(row[0].pieces)
    for before, after in pairwise(row):
        is_touching = abs(after.left - before.right) < 0.15 * after.em and after.turn != SLANTED
        pieces += [(" ", "")] * (not is_touching) + after.pieces
    return pieces


def text_of(row: Row) -> str:
    return " ".join("".join(text for text, concealment in pieces_of(row) if not concealment).split())


def reading_order(pages: list[list[Fragment]]) -> tuple[list[list[Row]], list[Row]]:
    """Each page's main text, and apart from it the notes and long running heads that would interrupt that."""
    bodies, asides = [], []
    for fragments in pages:
        turns = Counter[int]()
        for fragment in fragments:
            turns[fragment.turn] += len(fragment.text)
        groups = [_rows([one for one in fragments if one.turn == turn]) for turn, _ in turns.most_common()]
        bodies.append(groups[0] if groups else [])
        asides += [row for rows in groups[1:] for row in rows]
    repeats = Counter(key for rows in bodies for key in {_running_key(row) for row in _outer_rows(rows)})
    ordered = []
    margins: dict[tuple[str, ...], list[Row]] = {}
    for rows in bodies:
        heads = [_running_head(rows, repeats), _running_head(rows[::-1], repeats)[::-1]]
        margins |= {tuple(words_of(" ".join(map(text_of, head)))): head for head in heads}
        furniture = heads[0] + heads[1]
        furniture += [row for row in rows[:1] + rows[-1:] if PAGE_NUMBER.fullmatch(text_of(row))]
        rows = [row for row in rows if not any(row is other for other in furniture)]
        start = _footnotes_start(rows)
        ordered.append(list(_by_columns(rows[:start], _MOST_CUTS)))
        asides += _by_columns(rows[start:], _MOST_CUTS)
    long = (head for words, head in margins.items() if len(words) > MOST_WORDS_IN_A_RUNNING_HEAD)
    return ordered, asides + [row for head in long for row in head]


def _rows(fragments: list[Fragment]) -> list[Row]:
    rows: list[Row] = []
    for one in sorted(fragments, key=lambda fragment: -fragment.baseline):
        if rows and rows[-1][0].baseline - one.baseline < 0.45 * min(one.em, rows[-1][0].em):
            rows[-1].append(one)
        else:
            rows.append([one])
    return [sorted(row, key=attrgetter("left")) for row in rows]


def _outer_rows(rows: list[Row]) -> list[Row]:
    return rows[:_MOST_LINES_IN_A_MARGIN] + rows[-_MOST_LINES_IN_A_MARGIN:]


def _running_head(rows: list[Row], repeats: Counter[tuple[str, int]]) -> list[Row]:
    """The first rows, if other pages repeat them and they stand further from the rest than the lines do."""
    steps = [abs(one[0].baseline - other[0].baseline) for one, other in pairwise(rows)]
    count = 0
    for number, row in enumerate(rows[: min(_MOST_LINES_IN_A_MARGIN, len(steps))]):
        if repeats[_running_key(row)] < 2:
            break
        if steps[number] > 1.3 * min(median(steps), 2 * row[0].em):
            count = number + 1
    return rows[:count]


def _running_key(row: Row) -> tuple[str, int]:
    return re.sub(r"\d+", "", text_of(row)), round(row[0].baseline)


def _footnotes_start(rows: list[Row]) -> int:
    """Footnotes are the smaller lines at the foot, from the first that begins with a note mark."""
    start = len(rows)
    body_em = median(row[0].em for row in rows[: len(rows) // 2 + 1]) if rows else 0
    for number in reversed(range(len(rows))):
        if max(fragment.em for fragment in rows[number]) > 0.92 * body_em:
            break
        if re.match(r"[\d*†]", text_of(rows[number])):
            start = number
    return start


def _by_columns(rows: list[Row], cuts_left: int) -> Iterator[Row]:
    """Cut at the longest gutter: what is above it, then its left, its right, and what is below."""
    gutter = max(_gutters(rows), key=lambda one: (*one[:3], -one[3]), default=None) if cuts_left else None
    if gutter is None:
        yield from rows
        return
    _, start, stop, edge = gutter
    stop = start + _height_of_columns(rows[start:stop], edge)
    band = [fragment for row in rows[start:stop] for fragment in row]
    left, right = (_rows([one for one in band if (one.left >= edge) == side]) for side in (False, True))
    for part in (rows[:start], left, right, rows[stop:]):
        yield from _by_columns(part, cuts_left - 1)


def _height_of_columns(rows: list[Row], edge: float) -> int:
    """Short lines under the columns leave the gutter clear too. They follow a gap in mid-sentence."""
    right_end = max(number for number, row in enumerate(rows) if row[-1].left >= edge)
    for number in range(right_end + 1, len(rows)):
        last = next((one for row in rows[number - 1 :: -1] for one in row[::-1] if one.left < edge), None)
        if last and edge - last.right < 8 * last.em and re.search(r"[\w,-]$", last.text.rstrip()):
            steps = (above[0].baseline - below[0].baseline for above, below in pairwise(rows))
            if last.baseline - rows[number][0].baseline > 1.4 * max(median(steps), 1.1 * last.em):
                return number
    return len(rows)


def _gutters(rows: list[Row]) -> Iterator[tuple[int, int, int, float]]:
    """Each empty strip with columns on both sides: its length in lines, its rows, and its right edge."""
    fragments = [fragment for row in rows for fragment in row]
    if not fragments:
        return
    em = median(fragment.em for fragment in fragments)
    margin = min(fragment.left for fragment in fragments) + _NARROWEST_COLUMN_EMS * em
    starts = Counter(round(one.left / em * 2) for one in fragments if one.left > margin)
    for place, _ in starts.most_common(_MOST_EDGES_TRIED):
        edge = min(one.left for one in fragments if round(one.left / em * 2) == place) - 0.1 * em
        strip = edge - (GUTTER_EMS - 0.1) * em
        is_clear = [_is_clear(row, strip, edge) for row in rows]
        for clear, run in groupby(range(len(rows)), is_clear.__getitem__):
            numbers = list(run)
            if clear and (lines := _lines_beside([rows[number] for number in numbers], edge, em)):
                yield lines, numbers[0], numbers[-1] + 1, edge


def _is_clear(row: Row, strip: float, edge: float) -> bool:
    """Nothing lies in the strip, and it does not part a list's mark from its item."""
    last = next((one for one in reversed(row) if one.left < edge), None)
    if last and edge - last.left < _DEEPEST_HANG_EMS * last.em and LIST_MARK.fullmatch(last.text):
        return False
    return all(one.right <= strip or one.left >= edge for one in row)


def _aligned(rows: list[Row], edge: float, em: float) -> int:
    """How many rows go on at the edge, or at one indent from it, as under a hanging number."""
    starts = [next((one.left - edge for one in row if one.left >= edge), math.inf) / em for row in rows]
    indents = Counter(round(start * 2) for start in starts if 0.6 <= start < _DEEPEST_HANG_EMS)
    hanging = max(indents.values(), default=0)
    return sum(start < 0.6 for start in starts) + hanging * (hanging > 1)


def _lines_beside(rows: list[Row], edge: float, em: float) -> int:
    """How many lines both sides of the strip have, or 0 if the sides are not columns."""
    left = [one for row in rows for one in row if one.left < edge]
    right = [one for row in rows for one in row if one.left >= edge]
    if not left or not right:
        return 0
    drawn = [one.left < edge for one in sorted(left + right, key=attrgetter("order"))]
    is_drawn_by_rows = sum(before != after for before, after in pairwise(drawn)) > 2
    if is_drawn_by_rows and median(len(one.text) for one in left) < _SHORTEST_LINE_OF_PROSE:
        return 0  # The labels of a table's rows.
    widths = (max(one.right for one in side) - min(one.left for one in side) for side in (left, right))
    lines = min(sum(row[0].left < edge for row in rows), _aligned(rows, edge, em))
    # Wide spaces in justified text can line up over a few lines by chance.
    fewest = 2 if edge - max(one.right for one in left) > 1.5 * em else 4
    return lines if lines >= fewest and min(widths) >= _NARROWEST_COLUMN_EMS * em else 0
