"""A table of any format as a header, its text columns, and a stream of rows of one width."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from paraphrase.errors import ParaphraseError, about_file, file_error, warn
from paraphrase.io.limits import MAX_COLUMNS
from paraphrase.io.tables.cells import Row, cell_text, filled, take_head
from paraphrase.io.tables.columns import given_column, text_columns, text_setting
from paraphrase.io.tables.formats import Source
from paraphrase.io.tables.header import find_header
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.records import TOO_WIDE
from paraphrase.messages import Message, Plural, joined
from paraphrase.pairs import MAX_TEXT_CHARACTERS


class Table:
    """`titles` is the file's own header, or None; `texts` are the positions of its `count` text columns."""

    def __init__(self, source: Source, options: TableOptions, count: int) -> None:
        self.name, self.format, self.titles = source.name, source.format, source.keys
        head = take_head(source.rows)
        if not head:
            raise file_error(self.name, Message("expected rows of texts, but the file is empty"))
        for line, cells in head:
            if len(cells) > MAX_COLUMNS:
                raise file_error(self.name, TOO_WIDE, line)
        if self.titles is None and self.format != "lines":
            position = find_header(head, self.name, options, count)
            if position is not None:
                if any(filled(cells) > 1 for _, cells in head[:position]):
                    warn(
                        about_file(
                            self.name,
                            Message(
                                "took all above the header on line {line} for a title", line=head[position][0]
                            ),
                        )
                    )
                self.titles = list(map(cell_text, head[position][1]))
                head = head[position + 1 :]
        self._settle_width(head, count)
        self._rows = chain(head, source.rows)
        self._warned = False

        regular = [cells for _, cells in head if len(cells) >= self._width or self.format == "xlsx"]
        sample = [[cells[at] if at < len(cells) else "" for cells in regular] for at in range(self._width)]
        if options.columns is None:
            self.texts = text_columns(self.titles, sample, self.name, count)
        else:
            setting = text_setting(count)
            self.texts = tuple(
                given_column(at, self.titles, sample, self.name, setting) for at in options.columns
            )
            if not len(self.texts) == len(set(self.texts)) == count:
                cause = Plural(
                    "expected {count} column of texts, found {found}",
                    "expected {count} different columns of texts, found {found}",
                    count,
                    setting,
                    found=repr(",".join(options.columns)),
                )
                raise file_error(self.name, cause)

    def _settle_width(self, head: list[Row], count: int) -> None:
        lengths = [len(cells) for _, cells in head]
        if self.format == "xlsx":  # A sheet leaves out a row's last cells when they are empty.
            self._width = max([*lengths, len(self.titles or ())])
        elif self.titles is not None:
            self._width = len(self.titles)
        else:
            self._width = Counter([length for length in lengths if length >= count] or [1]).most_common(1)[0][
                0
            ]
        line = head[0][0] if head else None
        if self._width < count:
            hint = Message("if a tab, comma or semicolon does not part them, name the separator", "separator")
            raise self._fault(Message("expected two columns of texts, found one"), hint, line)
        if self.titles is not None:
            self.titles += [""] * (self._width - len(self.titles))

    @property
    def header(self) -> list[str]:
        """The file's column names, or made-up ones."""
        if self.titles is not None:
            return self.titles
        names = dict(zip(self.texts, ["text_1", "text_2"] if len(self.texts) == 2 else ["text"], strict=True))
        return [names.get(at, f"column_{at + 1}") for at in range(self._width)]

    def __iter__(self) -> Iterator[Row]:
        width = self._width
        for line, cells in self._rows:
            yield line, cells if len(cells) == width else self._evened(line, cells)

    def _evened(self, line: int, cells: list[Any]) -> list[Any]:
        """Pad or trim empty cells at the end of a row. Any other mismatch may mean shifted cells."""
        cause = Message("expected {expected} cells, found {found}", expected=self._width, found=len(cells))
        if filled(cells[self._width :]):
            hint = Message(
                "a text that holds the separator needs quotes, or the file another separator", "separator"
            )
            raise self._fault(cause, hint, line)
        if self.format != "xlsx":
            if len(cells) <= max(self.texts):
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

    def text(self, cell: object, line: int) -> str:
        """A cell of a text column as a text within the limit."""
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
