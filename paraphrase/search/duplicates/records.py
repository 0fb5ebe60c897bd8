"""Rows in whichever kind the caller holds them: texts, records, a data frame or a `datasets` table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from paraphrase.errors import ParaphraseError, file_error
from paraphrase.io.tables.cells import HEAD_ROWS
from paraphrase.io.tables.columns import text_columns
from paraphrase.messages import Message

ColumnNames = str | Sequence[str] | None


def as_list(texts: Any, name: str) -> list[Any]:
    if (
        isinstance(texts, str | bytes | Mapping)
        or not isinstance(texts, Iterable)
        or getattr(texts, "ndim", 1) != 1
    ):
        raise ParaphraseError(
            Message(
                "{name}: expected a list or one column of texts, got {found}",
                name=name,
                found=type(texts).__name__,
            )
        )
    return list(texts)


def listed(names: ColumnNames) -> list[Any]:
    return [] if names is None else list(names) if isinstance(names, list | tuple) else [names]


class Records:
    """`columns` is empty for bare texts. Messages call the rows `name`."""

    def __init__(self, data: Any, name: str) -> None:
        self.name, self._data, self._items = name, data, list[Any]()
        self.columns: list[Any] = []
        frame = self._frame()
        if hasattr(frame, "columns"):
            self.columns, self._count = list(frame.columns), len(frame)
        elif self._is_dataset:
            self.columns, self._count = list(data.column_names), len(data)
        else:
            self._items = as_list(data if frame is None else frame.to_list(), name)
            self._count = len(self._items)
            if all(isinstance(item, Mapping) for item in self._items):
                self.columns = list({key: None for item in self._items for key in item})
            if frame is None and not isinstance(data, np.ndarray):
                self._data = self._items

    def __len__(self) -> int:
        return self._count

    def column(self, name: Any) -> list[Any]:
        """A missing value is None."""
        if name not in self.columns and len(self):
            known = Message("the columns are {titles}", titles=", ".join(map(repr, self.columns[:20])))
            there = known if self.columns else Message("there are only texts")
            raise file_error(
                self.name, Message("no column '{wanted}'; {columns}", wanted=name, columns=there)
            )
        if self._items or not len(self):
            cells = [item.get(name) for item in self._items]
        elif self._is_dataset:
            cells = list(self._data[name])
        else:
            series = self._frame().get_column(name)
            gaps = series.is_null().to_list()
            cells = [None if is_gap else cell for cell, is_gap in zip(series.to_list(), gaps, strict=True)]
        return [None if isinstance(cell, float) and cell != cell else cell for cell in cells]

    def texts(self, columns: ColumnNames) -> list[tuple[Any, ...]]:
        """Each row's cells of those columns, or of the one that holds texts."""
        names = listed(columns)
        if not names and not self.columns:
            return [(item,) for item in self._items]
        if not names and len(self):
            sample = [self.column(name)[:HEAD_ROWS] for name in self.columns]
            names = [
                self.columns[at] for at in text_columns(list(map(str, self.columns)), sample, self.name, 1)
            ]
        return list(zip(*map(self.column, names), strict=True))

    def take(self, rows: list[int]) -> Any:
        """Those rows, in the kind that was given."""
        if (frame := self._frame()) is not None:
            return (frame[rows] if rows else frame.head(0)).to_native()
        if self._is_dataset:
            return self._data.select(rows)
        return self._data[rows] if isinstance(self._data, np.ndarray) else [self._items[row] for row in rows]

    @property
    def _is_dataset(self) -> bool:
        return all(hasattr(self._data, part) for part in ("column_names", "features", "select", "__len__"))

    def _frame(self) -> Any:
        """narwhals' view of a data frame or of its column. None for any other kind."""
        if isinstance(self._data, list):
            return None
        import narwhals

        try:
            frame = narwhals.from_native(self._data, allow_series=True, pass_through=True)
        except narwhals.exceptions.DuplicateError:
            raise file_error(self.name, Message("two columns have one name")) from None
        return frame if isinstance(frame, narwhals.DataFrame | narwhals.Series) else None
