"""The order in which rows are preferred as their group's survivor, by the values of a column."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from functools import partial
from itertools import product

from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message

KEEP_RULES = ("first", "longest", "central")

_ANSWERS = dict.fromkeys(("true", "yes", "да", "истина"), 1) | dict.fromkeys(
    ("false", "no", "нет", "ложь"), 0
)
_TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_DAY_FIRST = ("%d.%m.%Y", "%d/%m/%Y", "%d-%m-%Y", "%d.%m.%y", "%d/%m/%y")
_MONTH_FIRST = ("%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y")
_EITHER = ("%Y/%m/%d", "%d %b %Y", "%b %d %Y", "%d %B %Y", "%B %d %Y")


def _number(point: str, thousands: str, text: str) -> Decimal:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[ {thousands}]\d{{3}})+)"
    if not re.fullmatch(rf"[-+]?{whole}(?:[{point}]\d+)?(?:e[-+]?\d{{1,3}})?", text):
        raise ValueError(text)
    return Decimal(re.sub(f"[ {thousands}]", "", text).replace(point, "."))


def _moment(days: Sequence[str], text: str) -> datetime:
    with suppress(ValueError):
        moment = datetime.fromisoformat(text.removesuffix(" UTC"))
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    for day, time in product([*days, *_EITHER], _TIMES):
        with suppress(ValueError):
            return datetime.strptime(text.replace(",", ""), day + time).replace(tzinfo=UTC)
    raise ValueError(text)


_READINGS: tuple[Callable[[str], Decimal | datetime | int], ...] = (
    partial(_number, ".", ","),
    partial(_number, ",", " "),
    partial(_moment, _DAY_FIRST),
    partial(_moment, _MONTH_FIRST),
    lambda text: _ANSWERS[text.lower()],
)


def _about_item(row: int, cause: str) -> ParaphraseError:
    return ParaphraseError(Message("item {row}: {cause}", row=row, cause=cause))


def standings(cells: Sequence[object], fault: Callable[[int, str], Exception] = _about_item) -> list[int]:
    """Higher for a greater number, a later date or a yes, and 0 for an empty cell.

    The whole column is read in one way. `fault` makes the error for a row.

    >>> standings(["9", "", "1 200,5", 9]), standings(["03/04/2026", "04/03/2026", "25/01/2026"])
    ([1, 0, 2, 1], [3, 2, 1])
    """
    texts = ["" if cell is None else " ".join(str(cell).split()) for cell in cells]
    orders, furthest = [], 0
    for read in _READINGS:
        values = {}
        try:
            for text in dict.fromkeys(filter(None, texts)):
                values[text] = read(text)
        except (KeyError, ValueError):
            furthest = max(furthest, texts.index(text))
            continue
        places = {value: place for place, value in enumerate(sorted(set(values.values())), 1)}
        orders.append([places[values[text]] if text else 0 for text in texts])
    if not orders:
        cause = Message(
            "a survivor is chosen by a column of numbers, of dates, or of yes and no; found {found}",
            "keep",
            found=repr(texts[furthest][:40]),
        )
        raise fault(furthest, cause)
    for row, readings in enumerate(zip(*orders, strict=True)):
        if len(set(readings)) > 1 and not texts[row].isdecimal():
            cause = Message(
                "{found} can be read in two ways; write a date as 2026-12-31, and a number as 1234.5",
                found=repr(texts[row]),
            )
            raise fault(row, cause)
    return orders[0]
