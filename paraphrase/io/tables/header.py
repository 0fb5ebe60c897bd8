"""Telling the header, and any title above it, from the data."""

import re
from statistics import median
from typing import Any

from paraphrase.errors import about_file, warn
from paraphrase.io.tables.cells import Row, cell_text, filled, is_code
from paraphrase.io.tables.labels import is_label, label_key
from paraphrase.io.tables.names import (
    LABEL_NAMES,
    NOT_LABEL_NAMES,
    NUMBERED_PAIRS,
    has_usual_names,
    is_field_name,
    name_key,
    named_texts,
)
from paraphrase.io.tables.options import TableOptions
from paraphrase.messages import Message

_TITLE_ROWS = 20
_SAMPLE_ROWS = 50
_NO_VALUE = {"", "na", "nan", "none", "null", "unknown", "anonymous", "guest", "нд", "неизвестно", "аноним"}


def find_header(head: list[Row], name: str, options: TableOptions, count: int) -> int | None:
    """The header's position among the first rows, or None. The rows above it are a title."""
    if options.header is False:
        return None
    rows = [row.cells for row in head[: _TITLE_ROWS + _SAMPLE_ROWS]]
    given = [column for column in (*(options.columns or ()), options.label_column) if column]
    wanted = {name_key(column) for column in given if not column.isdecimal()}
    for position, cells in enumerate(rows[:_TITLE_ROWS]):
        if wanted and wanted <= set(map(name_key, cells)):
            return position
        # Ordinary words make a header only below rows that are too short to be data, or that stand apart.
        below_title = all(filled(above) < filled(cells) for above in rows[:position])
        below_title |= position == 1 and filled(rows[0]) == 1 and head[1].line > head[0].line + 1
        if named_texts(cells, NUMBERED_PAIRS) or (below_title and _has_words_as_names(cells, rows, count)):
            return position

    first = next((position for position, cells in enumerate(rows[:_TITLE_ROWS]) if filled(cells) > 1), 0)
    cells, below = rows[first], rows[first + 1 :]
    if options.header or wanted:
        return first
    if _stands_out(cells, below, count) or _heads_an_export(cells, below, count):
        return first
    if (
        below
        and all(map(_could_be_name, cells))
        and median(map(_most_words, below)) > 2 * _most_words(cells) + 1
    ):
        shown = " | ".join(cell_text(cell)[:40] for cell in cells[:5])
        doubt = Message(
            "read {row} as data; say whether this row names the columns", "header", row=repr(shown)
        )
        warn(about_file(name, doubt, head[first].line))
    return None


def further_header_rows(titles: list[Any], below: list[Row]) -> int:
    """How many rows under the names still belong to the header, as in surveys and merged headers."""
    rows = [row.cells for row in below[:_SAMPLE_ROWS]]
    for position, cells in enumerate(rows[:2]):
        if all(cell_text(cell).startswith('{"ImportId"') for cell in cells if cell):  # Qualtrics.
            return position + 1
    if not rows or any(map(_is_datum, rows[0])):
        return 0
    keys = list(map(name_key, rows[0]))
    says_it_again = any(
        key == name_key(title) != "" and column and all(map(is_code, column))
        for key, title, column in zip(keys, titles, _columns(len(keys), rows[1:]), strict=False)
    )
    return int(says_it_again or (not keys[0] and "openendedresponse" in keys))  # The last is SurveyMonkey.


def is_category(texts: list[str]) -> bool:
    """Whether a column's cells are a few short values over and over, such as a status."""
    return max(3 * len(set(texts)), 5) <= len(texts) and all(len(text.split()) <= 3 for text in texts)


def _columns(width: int, rows: list[list[Any]]) -> list[list[str]]:
    """The cells of each column that are not empty."""
    columns = ((cell_text(row[at]).strip() for row in rows if at < len(row)) for at in range(width))
    return [list(filter(None, column)) for column in columns]


def _is_datum(cell: object) -> bool:
    """A number, a label or a date, which no column is called."""
    return is_value(cell) or (cell_text(cell)[:1].isdigit() and is_code(cell))


def _heads_an_export(cells: list[Any], below: list[list[Any]], count: int) -> bool:
    """Whether a row is the header of a form or a help desk, where a whole question may name a column."""
    if any(map(_is_datum, cells)):
        return False
    tops, columns = [cell_text(cell).strip() for cell in cells], _columns(len(cells), below)
    names = [at for at, top in enumerate(tops) if _could_be_name(top) and top not in columns[at]]
    known = {at for at in names if is_field_name(tops[at])}
    for top, column in zip(tops, columns, strict=True):
        if column and name_key(column[0]) == name_key(top):  # A second row of the header.
            del column[0]
    coded = {at for at, column in enumerate(columns) if column and all(map(is_code, column))}
    if len(known) > 1 or (known & coded and len(cells) > count):
        return True
    # With no usual name to go by: a word above dates or ids, or short names above longer rows.
    words = {at for at in names if not is_code(tops[at]) and name_key(tops[at]) not in _NO_VALUE}
    if any(len(columns[at]) > 1 for at in words & coded) and len(cells) - len(coded) >= count:
        return not any(top.endswith((".", "!")) for top in tops)
    if len(words) < len(cells) or not below or median(map(_most_words, below)) <= 2 * _most_words(cells):
        return False
    return bool(known) or any(map(is_category, columns))


def _most_words(cells: list[Any]) -> int:
    return max(len(cell_text(cell).split()) for cell in cells)


def _has_words_as_names(cells: list[Any], rows: list[list[Any]], count: int) -> bool:
    if filled(cells) == 1 and sum(filled(row) > 1 for row in rows) > len(rows) / 2:
        return False  # A title such as "Questions".
    return has_usual_names(cells, count) and all(_could_be_name(cell) for cell in cells[:count])


def is_value(cell: object) -> bool:
    """Whether the cell is a number or a label, as opposed to a text."""
    return not isinstance(label_key(cell), str) or is_label(cell)


def _could_be_name(cell: object) -> bool:
    text = cell_text(cell).strip()
    return len(text.split()) <= 4 and not text.endswith((".", "!")) and isinstance(label_key(text), str)


def _stands_out(cells: list[Any], below: list[list[Any]], count: int) -> bool:
    """Whether a row is a header although it has none of the usual column names."""
    keys = [name_key(cell) for cell in cells]
    if len(cells) > count and not any(map(is_value, cells)) and {*LABEL_NAMES, *NOT_LABEL_NAMES} & set(keys):
        return True
    numbers = [key for key in keys if key]  # pandas calls unnamed columns 0, 1 and so on.
    if len(numbers) > 1 and numbers == list(map(str, range(len(numbers)))) and below:
        return all(_most_words(row) > 1 for row in below[:2])
    if not all(map(_could_be_name, cells)):
        return False
    if not keys[0] and all(keys[1:]) and [cell_text(row[0]) for row in below[:1]] == ["0"]:
        return len(cells) > count  # The index that pandas writes has no name.
    stems = {key[:-1] for key in keys if key.endswith("1") and key[:-1].isalpha()}
    if _most_words(cells) <= 2 and any(stem + "2" in keys for stem in stems):
        return True
    if all(re.fullmatch(r"[^\W\d]\w*_\w+", cell_text(cell)) for cell in cells):
        return True
    # A word above a column of numbers or labels, if the other columns can supply the texts.
    columns = [[row[column] for row in below if column < len(row)] for column in range(len(cells))]
    values = [bool(column) and all(map(is_value, column)) for column in columns]
    return values.count(False) >= count and any(
        value and not is_label(cell) and cell_text(cell) not in ("", "-")
        for cell, value in zip(cells, values, strict=True)
    )
