"""Labelled pairs, for training and evaluation."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from paraphrase.errors import ParaphraseError, about_file, file_error, warn
from paraphrase.io.tables.cells import cell_text
from paraphrase.io.tables.columns import given_column, label_column
from paraphrase.io.tables.formats import open_source
from paraphrase.io.tables.labels import LabelError, describe_mapping, grade_labels
from paraphrase.io.tables.options import DEFAULT_OPTIONS, TableOptions
from paraphrase.io.tables.table import Table
from paraphrase.messages import Message, Plural
from paraphrase.pairs import Grades, Pair


@dataclass(frozen=True)
class LabelledPairs:
    """`lines` says where each pair stands in the file; `mapping` says how the labels were understood."""

    pairs: list[Pair]
    grades: Grades
    lines: list[int]
    mapping: str


def read_labelled(path: str | Path, options: TableOptions = DEFAULT_OPTIONS) -> LabelledPairs:
    """Read a whole file of pairs with their labels. Rows labelled "-", as in SNLI, are left out."""
    with open_source(path, options, count=2) as source:
        table = Table(source, options, count=2)
        rows = list(table.rows())
    if not rows:
        raise file_error(table.name, Message("expected labelled pairs, found only a header"))
    columns = list(zip(*(row.cells for row in rows), strict=True))
    if options.label_column is None:
        column = label_column(table.titles, columns, table.name, table.text_columns, options.positive)
    else:
        column = given_column(options.label_column, table.titles, columns, table.name, "label_column")

    labels = [cell_text(cell).strip() for cell in columns[column]]
    if "-" in labels and "+" not in labels and set(labels) != {"-"}:
        left_out = Plural(
            "left out {count} row whose label is '-'",
            "left out {count} rows whose label is '-'",
            labels.count("-"),
        )
        warn(about_file(table.name, left_out))
        rows = [row for row, label in zip(rows, labels, strict=True) if label != "-"]
        labels = [label for label in labels if label != "-"]
    try:
        grades = grade_labels(labels, options.positive)
    except ParaphraseError as error:
        line = rows[labels.index(str(error.label))].line if isinstance(error, LabelError) else None
        raise file_error(table.name, error.message, line) from None

    title = repr(table.titles[column]) if table.titles else column + 1
    return LabelledPairs(
        pairs=[(first, second) for first, second in map(table.texts, rows)],
        grades=np.array([grades[label] for label in labels], dtype=np.int64),
        lines=[row.line for row in rows],
        mapping=f"{describe_mapping(grades)} (column {title})",
    )
