"""TSV and CSV: finding the separator, and splitting rows whether or not they quote their cells."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

from paraphrase.errors import ParaphraseError, file_error
from paraphrase.io.limits import MAX_ROW_CHARACTERS
from paraphrase.io.tables.cells import Row
from paraphrase.io.tables.names import has_usual_names, is_plainly_a_header, opens_an_export
from paraphrase.messages import Message

_SEPARATORS = "\t;,|"
_SPELLED = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";"}
_QUOTED_CELL = r'"[^"]*+(?:""[^"]*+)*+"'
_ALL_QUOTED = re.compile(rf"{_QUOTED_CELL}(?:\t{_QUOTED_CELL})*+[\r\n]*")
_SNIFFED_ROWS = 100

# The csv module's default limit on a field is below our limit on a row, so it is raised.
csv.field_size_limit(max(csv.field_size_limit(), 3 * MAX_ROW_CHARACTERS))


def given_separator(spelling: str) -> str:
    separator = _SPELLED.get(spelling.lower(), spelling)
    if len(separator) != 1 or separator in '"\r\n':
        raise ParaphraseError(
            Message(
                "expected one character or 'tab' as the separator, found {found}",
                "separator",
                found=repr(spelling),
            )
        )
    return separator


def find_separator(head: list[str], count: int, *, named_only: bool = False) -> str | None:
    """The separator that makes the lines a table with `count` text columns, if one does."""
    scores = {}
    for separator in _SEPARATORS:
        if separator == "\t":
            reader = (row.cells for row in delimited_rows(head, "", separator, head))
            rows = list(islice(reader, _SNIFFED_ROWS))
        else:  # This reader is lenient, so that a bad quote is reported later as a bad quote.
            rows = list(islice(csv.reader(filter(str.strip, head), delimiter=separator), _SNIFFED_ROWS))
        split = [cells for cells in rows if len(cells) > 1]
        spaced = _is_spaced(head, separator)
        cut = [cells for cells in split if separator == "\t" or spaced or _cuts_cells(cells)]
        most = bool(cut) and 2 * len(cut) >= len(rows)
        # A single name, such as "Question", could as well open a sentence.
        tops = [cells for cells in split[:10] if count == 2 or (most and cells in cut) or cells[0] == "id"]
        named = any(has_usual_names(cells, count) for cells in tops)
        named |= most and rows[0] in cut and opens_an_export(rows[0])
        if named or (most and not named_only):
            regular = Counter(map(len, split)).most_common(1)[0][1] / len(rows)
            scores[separator] = (named, separator == "\t", regular)
    return max(scores, key=scores.__getitem__, default=None)


def _is_spaced(head: list[str], separator: str) -> bool:
    """Whether the file was typed with a space after each separator: `id, text`, or `"one", "two"`."""
    if separator == "\t":
        return False
    top = next(filter(str.strip, head), "")
    names = top.split(f"{separator} ")
    if len(names) > top.count(separator) and is_plainly_a_header(names):
        return True
    typed = re.compile(rf'{_QUOTED_CELL}{re.escape(separator)} +"')
    return any(map(typed.match, head[:10]))


def _cuts_cells(cells: list[str]) -> bool:
    """Whether a separator stands where punctuation would not: with no space after it, and not in a number."""
    return any(
        not right.startswith(" ") and not (left[-1:].isdigit() and right[:1].isdigit())
        for left, right in pairwise(cells)
    )


def delimited_rows(lines: Iterable[str], name: str, separator: str, head: list[str]) -> Iterator[Row]:
    """The rows that are not wholly empty. `head` is the first of `lines`.

    In TSV a quote may be an ordinary character, so a row with a cell that opens with one is read both ways.
    """
    opening, blank = separator + '"', separator + " \t\r\n\xa0"
    tabs = separator == "\t"
    width, bare_quotes = _tab_habits(head) if tabs else (0, False)
    spaced = _is_spaced(head, separator)
    source, ahead, number, further_lines = iter(lines), deque[str](), 0, 0
    while line := ahead.popleft() if ahead else next(source, ""):
        number += 1
        start = number + further_lines
        if not spaced and ('"' not in line or not (line[0] == '"' or opening in line)):
            if line.strip(blank):
                yield Row(start, number, line.rstrip("\r\n").split(separator))
            continue
        # Lines that were already searched for a closing quote are not searched again.
        cells, taken = _read_quoted(line, () if ahead else source, separator, spaced)
        if tabs and (cells is None or _is_literal(cells, taken, width, bare_quotes)):
            ahead.extend(taken[1:])
            cells, taken, bare_quotes = line.rstrip("\r\n").split("\t"), [line], True
        if cells is None:
            cause = Message(
                'a quote is not closed, or text follows it; inside a quoted cell, write a quote as ""'
            )
            raise file_error(name, cause, start)
        if any(map(str.strip, cells)):
            yield Row(start, number, cells)
        further_lines += len(taken) - 1


def _read_quoted(
    line: str, following: Iterable[str], separator: str, spaced: bool = False
) -> tuple[list[str] | None, list[str]]:
    """The row as a spreadsheet would read it, or None, and the lines that this took."""
    taken: list[str] = []

    def feed() -> Iterator[str]:
        size = 0
        for part in chain([line], following):
            taken.append(part)
            if (size := size + len(part)) > MAX_ROW_CHARACTERS:
                return
            yield part

    try:
        return next(
            csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=spaced), None
        ), taken
    except csv.Error:
        return None, taken


def _tab_habits(head: list[str]) -> tuple[int, bool]:
    """The usual number of cells, and whether there are quotes that no spreadsheet would have written."""
    widths, bare_quotes = Counter[int](), False
    lines = iter(head)
    for line in lines:
        cells, taken = _read_quoted(line, lines, "\t")
        if cells is None or _whole_rows(taken):
            widths.update(part.count("\t") + 1 for part in taken)
        else:
            widths[len(cells)] += 1
        if len(taken) == 1:
            bare_quotes |= '"' in re.sub(rf"(?<![^\t]){_QUOTED_CELL}(?![^\t\r\n])", "", line)
    return max((width for width in widths if width > 1), key=widths.__getitem__, default=1), bare_quotes


def _whole_rows(lines: list[str]) -> bool:
    """Whether several lines that quotes would join are each a row of one width, and so better left apart."""
    tabs = {line.count("\t") for line in lines if line.strip()}
    return len(lines) > 1 and len(tabs) == 1 and tabs != {0} and not _ALL_QUOTED.fullmatch("".join(lines))


def _is_literal(cells: list[str], taken: list[str], width: int, bare_quotes: bool) -> bool:
    """Whether the quotes of a row that a spreadsheet could have written are ordinary characters after all."""
    if _ALL_QUOTED.fullmatch("".join(taken)) and not bare_quotes and len(cells) > 1:
        return False
    literal_width = taken[0].count("\t") + 1
    if len(cells) != width:
        return literal_width == width
    if len(taken) > 1:
        return literal_width == width and _whole_rows(taken)
    return bare_quotes and literal_width == width and '""' not in taken[0]
