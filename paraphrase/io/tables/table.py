"""A table of any format as a header, its text columns, and a stream of rows of one width."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from paraphrase.errors import ParaphraseError, about_file, file_error, warn
from paraphrase.io.limits import MAX_COLUMNS
from paraphrase.io.tables.cells import Row, cell_text, filled, take_head
from paraphrase.io.tables.columns import Sample, given_column, id_column, text_columns, text_setting
from paraphrase.io.tables.formats import Source
from paraphrase.io.tables.header import find_header, further_header_rows
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.records import TOO_WIDE
from paraphrase.messages import Message, Plural, joined
from paraphrase.pairs import MAX_TEXT_CHARACTERS


class Table:
    """`titles` is the file's own header, or None, and `header_rows` are the rows that it takes.

    There are `count` text columns; where that is one, the options may name more.
    """

    def __init__(self, source: Source, options: TableOptions, count: int) -> None:
        self.source, self.name, self.format = source, source.file.name, source.format
        self.titles, self.sheets, self.sheet = source.keys, source.sheets, source.sheet
        self.header_rows: list[Row] = []
        self.has_title = False
        head = take_head(source.rows)
        if not head and not self.titles:
            raise file_error(self.name, Message("expected rows of texts, but the file is empty"))
        for row in head:
            if len(row.cells) > MAX_COLUMNS:
                raise file_error(self.name, TOO_WIDE, row.line)
        options = _with_columns_apart(options, [self.titles] if self.titles else [row.cells for row in head])
        is_list = self.format == "lines" or (
            self.format == "json" and all(len(row.cells) == 1 for row in head)
        )
        if self.titles is None and not is_list:
            head = self._below_header(head, options, count)
        self._settle_width(head, count)
        self._rows = chain(head, source.rows)
        self._warned = False

        regular = [row.cells for row in head if len(row.cells) >= self._width or self.format == "xlsx"]
        sample = [[cells[at] if at < len(cells) else "" for cells in regular] for at in range(self._width)]
        self.text_columns = self._text_columns(sample, options, count)
        self.id_column = id_column(self.titles, sample, self.text_columns)
        self.warn_of_unsaved_formulas(in_texts=True)

    def warn_of_unsaved_formulas(self, in_texts: bool) -> None:
        """A program that writes a formula may leave its value for a spreadsheet to work out."""
        cells = [cell for cell in self.source.unsaved if (cell.left - 1 in self.text_columns) == in_texts]
        if cells:
            cause = Message(
                "formulas such as {place} have no saved value, and read as empty; "
                "open the workbook and save it again",
                place=str(cells[0]).partition(":")[0],
            )
            warn(about_file(self.name, cause))

    def _below_header(self, head: list[Row], options: TableOptions, count: int) -> list[Row]:
        position = find_header(head, self.name, options, count)
        if position is None:
            return head
        header, end = head[position], position + 1
        if any(filled(row.cells) > 1 for row in head[:position]):
            guess = Message("took all above the header on line {line} for a title", line=header.line)
            warn(about_file(self.name, guess))
        end += further_header_rows(header.cells, head[end:])
        self.titles, self.header_rows = list(map(cell_text, header.cells)), head[position:end]
        self.has_title = position > 0
        return head[end:]

    def _text_columns(self, sample: Sample, options: TableOptions, count: int) -> tuple[int, ...]:
        if options.columns is None:
            return text_columns(self.titles, sample, self.name, count, options.guesses)
        setting = text_setting(count)
        given = tuple(
            given_column(wanted, self.titles, sample, self.name, setting) for wanted in options.columns
        )
        expected = 2 if count == 2 else len(given)
        if not len(given) == len(set(given)) == expected:
            raise self.wrong_columns(expected, options.columns, setting)
        return given

    def wrong_columns(self, count: int, given: Sequence[str], setting: str) -> ParaphraseError:
        cause = Plural(
            "expected {count} column of texts, found {found}",
            "expected {count} different columns of texts, found {found}",
            count,
            setting,
            found=repr(",".join(given)),
        )
        return file_error(self.name, cause)

    def _settle_width(self, head: list[Row], count: int) -> None:
        lengths = [len(row.cells) for row in head]
        if self.format == "xlsx":  # A sheet leaves out a row's last cells when they are empty.
            self._width = max([*lengths, len(self.titles or ())])
        elif self.titles is not None:
            self._width = len(self.titles)
        else:
            usable = Counter([length for length in lengths if length >= count] or [1])
            self._width = max(usable, key=usable.__getitem__)
        line = head[0].line if head else None
        if self._width < count:
            hint = Message("if a tab, comma or semicolon does not part them, name the separator", "separator")
            raise self._fault(Message("expected two columns of texts, found one"), hint, line)
        if self.titles is not None:
            self.titles += [""] * (self._width - len(self.titles))

    @property
    def column_names(self) -> list[str]:
        """The file's own, or made-up ones."""
        if self.titles is not None:
            return self.titles
        texts = self.text_columns
        names = {at: f"text_{place}" if len(texts) > 1 else "text" for place, at in enumerate(texts, 1)}
        return [names.get(at, f"column_{at + 1}") for at in range(self._width)]

    def rows(self) -> Iterator[Row]:
        """They can be read once."""
        for row in self._rows:
            if len(row.cells) != self._width:
                row.cells = self._evened(row.line, row.cells)
            yield row

    def _evened(self, line: int, cells: list[Any]) -> list[Any]:
        """Pad or trim empty cells at the end of a row. Any other mismatch may mean shifted cells."""
        cause = Message("expected {expected} cells, found {found}", expected=self._width, found=len(cells))
        if filled(cells[self._width :]):
            hint = Message(
                "a text that holds the separator needs quotes, or the file another separator", "separator"
            )
            raise self._fault(cause, hint, line)
        if self.format != "xlsx":
            if len(cells) <= max(self.text_columns):
                hint = Message(
                    "a line break in a text needs quotes, and a title is skipped only above a header",
                    "header",
                )
                raise self._fault(cause, hint, line)
            if not self._warned:
                self._warned = True
                warn(
                    about_file(
                        self.name, joined([cause, Message("such rows are taken to end in empty cells")]), line
                    )
                )
        return (cells + [""] * self._width)[: self._width]

    def _fault(self, cause: str, hint: str, line: int | None) -> ParaphraseError:
        """The hint is for files whose cells are parted by a separator."""
        return file_error(self.name, joined([cause, hint]) if self.format in ("tsv", "csv") else cause, line)

    def texts(self, row: Row) -> tuple[str, ...]:
        """The cells of the text columns, as texts within the limit."""
        return tuple([self._text(row.cells[at], row.line) for at in self.text_columns])

    def _text(self, cell: object, line: int) -> str:
        if type(cell) is not str:
            if isinstance(cell, list | dict):
                raise file_error(self.name, Message("expected a text, found a JSON array or object"), line)
            cell = cell_text(cell)
        if len(cell) > MAX_TEXT_CHARACTERS:
            cause = Message(
                "a text may have at most {limit:,} characters, and this cell has {size:,}",
                limit=MAX_TEXT_CHARACTERS,
                size=len(cell),
            )
            raise file_error(self.name, cause, line)
        return cell


def _with_columns_apart(options: TableOptions, rows: Sequence[list[Any]]) -> TableOptions:
    """ "A,B" is two columns, unless it is the name of one."""
    if not any("," in column for column in options.columns or ()):
        return options
    titles = {cell_text(cell).strip().casefold() for cells in rows for cell in cells}
    parts = ([one] if one.strip().casefold() in titles else one.split(",") for one in options.columns or ())
    return replace(options, columns=tuple(chain.from_iterable(parts)))
