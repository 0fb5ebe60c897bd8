"""Parquet in and out. A copy of the user's file is made from its own columns, so their types survive."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import IO, Any

from paraphrase.errors import file_error, require_extra
from paraphrase.io.tables.cells import Row, cell_text
from paraphrase.io.tables.records import JSON_DECODER
from paraphrase.messages import Message

_READ_ROWS, _CHUNK_ROWS, _GROUP_ROWS = 256, 10_000, 65_536
_IN_JSON = re.compile(r"\w*string\w*|u?int\d+|\w*list<\w+: (?:\w*string|u?int\d+|float|double)>(?:\[\d+\])?")


def require_parquet() -> None:
    require_extra("parquet", "pyarrow", "Parquet")


def read_parquet(stream: IO[bytes], name: str) -> tuple[list[str], Iterator[Row]]:
    require_parquet()
    from pyarrow.parquet import ParquetFile

    with _naming_damage(name):
        file = ParquetFile(stream)
        keys = file.schema_arrow.names

    def rows() -> Iterator[Row]:
        with _naming_damage(name):
            batches = (map(_cells, batch.columns) for batch in file.iter_batches(_READ_ROWS))
            cells = (list(row) for columns in batches for row in zip(*columns, strict=True))
            yield from (Row(number, number, row) for number, row in enumerate(cells, 1))

    return keys, rows()


def unpacked_size(stream: IO[bytes], name: str) -> int:
    require_parquet()
    from pyarrow.parquet import read_metadata

    with _naming_damage(name):
        metadata = read_metadata(stream)
        return sum(metadata.row_group(at).total_byte_size for at in range(metadata.num_row_groups))


@contextmanager
def _naming_damage(name: str) -> Iterator[None]:
    from pyarrow import ArrowException

    try:
        yield
    except (ArrowException, OSError, ValueError, OverflowError):
        raise file_error(name, Message("cannot be read as Parquet; it may be cut off or damaged")) from None


def _cells(column: Any) -> list[Any]:
    """The values in JSON's types, as every other format gives them."""
    import pyarrow as pa

    kind = column.type
    if pa.types.is_float32(kind):  # Through text, so that 0.1 does not become 0.10000000149.
        column = column.cast(pa.string()).cast(pa.float64())
    elif pa.types.is_timestamp(kind) or pa.types.is_time(kind):  # Python has no nanoseconds.
        column = column.cast(pa.string())
    values: list[Any] = column.to_pylist()
    if _IN_JSON.fullmatch(str(column.type)):
        return values
    if pa.types.is_floating(kind):
        values = [value if value == value else None for value in values]
    return list(JSON_DECODER.decode(json.dumps(values, default=_as_text)))


def _as_text(value: object) -> str:
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


class _Columns:
    """Gathers rows as Arrow columns. A column's type is known only when all of it has come."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._rows: list[Sequence[Any]] = []
        self._chunks: list[list[Any]] = [[] for _ in names]

    def append(self, cells: Sequence[Any]) -> None:
        self._rows.append(cells)
        if len(self._rows) == _CHUNK_ROWS:
            self._flush()

    def _flush(self) -> None:
        for at, chunks in enumerate(self._chunks):
            chunks.append(_array([row[at] for row in self._rows]))
        self._rows = []

    def table(self) -> Any:
        import pyarrow as pa

        self._flush()
        columns = []
        for chunks in self._chunks:
            if len({chunk.type for chunk in chunks}) > 1:
                chunks = [_array([cell for chunk in chunks for cell in chunk.to_pylist()])]
            column = pa.chunked_array(chunks)
            columns.append(column.cast(pa.string()) if pa.types.is_null(column.type) else column)
        return pa.table(columns, names=list(self._names))


def _array(cells: list[Any]) -> Any:
    """A column of mixed kinds becomes text, and so do JSON objects, whose keys may differ by row."""
    import pyarrow as pa

    kinds = {float if isinstance(cell, float) else type(cell) for cell in cells if cell is not None}
    try:
        if len(kinds) < 2 or kinds == {int, float}:
            array = pa.array(cells)
            if "struct" not in str(array.type):
                return array
    except (pa.ArrowException, OverflowError):
        pass
    return pa.array([None if cell is None else cell_text(cell) for cell in cells], pa.string())


@contextmanager
def parquet_writer(stream: IO[bytes], names: Sequence[str]) -> Iterator[Callable[[Sequence[Any]], None]]:
    """Give a function that appends a row."""
    require_parquet()
    from pyarrow.parquet import write_table

    columns = _Columns(names)
    yield columns.append
    write_table(columns.table(), stream)


def gathered(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> Any:
    """The rows as an Arrow table."""
    columns = _Columns(names)
    for cells in rows:
        columns.append(cells)
    return columns.table()


def copy_parquet(
    source: IO[bytes], stream: IO[bytes], removed: Collection[int] = (), added: Any = None
) -> None:
    """Without the rows of those numbers, or with the columns of the Arrow table `added`."""
    import pyarrow as pa
    from pyarrow.parquet import ParquetFile, ParquetWriter

    file, done = ParquetFile(source), 0
    schema = file.schema_arrow
    for field in () if added is None else added.schema:
        schema = schema.append(field)
    with ParquetWriter(stream, schema) as writer:
        for group in range(file.num_row_groups):
            for batch in file.iter_batches(_GROUP_ROWS, row_groups=[group]):
                columns = batch.columns + ([] if added is None else added.slice(done, len(batch)).columns)
                stays = [done + at not in removed for at in range(1, len(batch) + 1)]
                table = pa.Table.from_arrays(columns, schema=schema)
                writer.write_table(table if all(stays) else _sliced(table, stays))
                done += len(batch)


def _sliced(table: Any, stays: list[bool]) -> Any:
    """`Table.filter` lacks some types, such as the string views that polars writes."""
    import pyarrow as pa

    runs = (list(run) for is_kept, run in groupby(range(len(stays)), stays.__getitem__) if is_kept)
    return pa.concat_tables([table.slice(0, 0), *(table.slice(run[0], len(run)) for run in runs)])
