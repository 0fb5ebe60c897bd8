"""Choosing the columns that hold the texts and the label."""

from collections.abc import Sequence
from typing import Any

from paraphrase.errors import about_file, file_error, warn
from paraphrase.io.tables.cells import cell_text
from paraphrase.io.tables.header import is_value
from paraphrase.io.tables.labels import is_label, label_key
from paraphrase.io.tables.names import (
    LABEL_NAMES,
    NOT_LABEL_NAMES,
    NUMBERED_PAIRS,
    name_key,
    named_texts,
    usual_names,
)
from paraphrase.messages import Message

# Each column's cells in the first rows.
Sample = Sequence[Sequence[Any]]

_LOOSE_LABEL_NAMES = ["paraphrase", "парафраз", "duplicate", "дубликат", "target", "y"]


def given_column(wanted: str, header: list[str] | None, sample: Sample, name: str, setting: str) -> int:
    """The position of a column that the user named or numbered."""
    wanted = wanted.strip()
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(sample):
        return int(wanted) - 1
    for key in (str.strip, name_key):
        matches = [column for column, title in enumerate(header or ()) if key(title) == key(wanted) != ""]
        if matches:
            return _only(matches, wanted, sample, name, setting)
    cause = Message(
        "no column '{wanted}'; {columns}", setting, wanted=wanted, columns=_available(header, sample)
    )
    raise file_error(name, cause)


def text_setting(count: int) -> str:
    return "columns" if count == 2 else "column"


def text_columns(header: list[str] | None, sample: Sample, name: str, count: int) -> tuple[int, ...]:
    """The `count` columns of texts, by their names or else by what they hold."""
    setting = text_setting(count)
    if len(sample) == count:
        by_name = named_texts(header or (), usual_names(count))
        return by_name[0] if by_name else tuple(range(count))
    texts = [[text for text in map(cell_text, cells[:100]) if text.strip()] for cells in sample]
    worded = [column for column, cells in enumerate(texts) if not all(map(is_value, cells))]
    if header:
        named = named_texts(header, NUMBERED_PAIRS if count == 2 else ()) or [
            columns
            for columns in named_texts(header, usual_names(count))
            if count == 1 or all(column in worded or not texts[column] for column in columns)
        ]
        if len(named) > 1:
            taken = ", ".join(header[at] for at in named[0])
            warn(
                about_file(
                    name, Message("took the texts from {taken}; others may be chosen", setting, taken=taken)
                )
            )
        if named:
            keys = list(map(name_key, header))
            alike = [[other for other, key in enumerate(keys) if key == keys[at]] for at in named[0]]
            return tuple(_only(columns, header[columns[0]], sample, name, setting) for columns in alike)
    phrases = [at for at in worded if 2 * sum(" " in text.strip() for text in texts[at]) >= len(texts[at])]
    for columns in (worded, phrases):
        if len(columns) == count:
            return tuple(columns)
    available = _available(header, sample)
    raise file_error(
        name, Message("cannot tell where the texts are, so choose; {columns}", setting, columns=available)
    )


def label_column(
    header: list[str] | None, sample: Sample, name: str, texts: tuple[int, ...], positive: str | None
) -> int:
    """The column of labels. `positive` chooses between, say, a column of scores and one of words."""
    keys = [name_key(title) for title in header or [""] * len(sample)]
    others = [at for at, key in enumerate(keys) if at not in texts and key not in NOT_LABEL_NAMES]
    named = [at for known in (*LABEL_NAMES, *_LOOSE_LABEL_NAMES) for at in others if keys[at] == known]
    fitting = [at for at in named or others if _fits(sample[at], positive)]
    if named:
        best = (fitting or named)[0]
        # A plain "label" with one bad cell must be reported, not passed over for a less usual name.
        if positive is None and any(map(is_label, sample[named[0]])) and named[0] not in fitting:
            best = named[0]
        return _only(
            [at for at in others if keys[at] == keys[best]], keys[best], sample, name, "label_column"
        )
    uncounted = [at for at in fitting or others if not _counts_up(sample[at])]
    for columns in (fitting, uncounted):
        if len(columns) == 1:
            return columns[0]
    available = _available(header, sample)
    raise file_error(
        name,
        Message("cannot tell where the labels are, so choose; {columns}", "label_column", columns=available),
    )


def _fits(cells: Sequence[Any], positive: str | None) -> bool:
    distinct = {cell_text(cell).strip() for cell in cells} - {"", "-"}
    if positive is None:
        return bool(distinct) and all(map(is_label, distinct))
    keys = set(map(label_key, distinct))
    if positive.lstrip().startswith(("<", ">")):
        return bool(keys) and not any(isinstance(key, str) for key in keys) and not _counts_up(cells)
    return not keys.isdisjoint(map(label_key, positive.split(",")))


def _counts_up(cells: Sequence[Any]) -> bool:
    """Whether the cells are row numbers."""
    texts = list(map(cell_text, cells))
    return len(texts) > 2 and any(texts == list(map(str, range(at, at + len(texts)))) for at in (0, 1))


def _only(columns: list[int], title: str, sample: Sample, name: str, setting: str) -> int:
    if any(sample[column] != sample[columns[0]] for column in columns):
        first, second = columns[0] + 1, columns[1] + 1
        cause = Message(
            "columns {first} and {second} are both named '{title}'; choose by number",
            setting,
            first=first,
            second=second,
            title=title,
        )
        raise file_error(name, cause)
    return columns[0]


def _available(header: list[str] | None, sample: Sample) -> str:
    if header is None:
        return Message("the file has no header, and its columns are numbered 1 to {last}", last=len(sample))
    return Message("the columns are {titles}", titles=", ".join(repr(title[:40]) for title in header[:20]))
