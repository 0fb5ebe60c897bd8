"""The table that `classify --unsure` writes for the user to fill in."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from paraphrase.errors import ParaphraseError, file_error, warn
from paraphrase.features.inputs import as_pairs
from paraphrase.io.tables.cells import cell_text
from paraphrase.io.tables.names import name_key
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.pair_table import PairRow, open_pairs
from paraphrase.models.fitting.adapting.unsure import UnsurePairs
from paraphrase.models.scoring.judge import Judge
from paraphrase.models.scoring.scores import Scores

_LABEL = "label"


class LabellingSheet:
    """Gathers `classify`'s rows, and gives those to label. A `label` column that the input has is reused."""

    def __init__(self, header: Sequence[str], judge: Judge, count: int, threshold: float) -> None:
        self._place, self._count = _label_place(header), count
        self.header = [*header, _LABEL] if self._place is None else list(header)
        self._by_labelled = {
            state: UnsurePairs[list[Any]](judge, count, threshold) for state in (False, True)
        }

    def add(self, rows: Sequence[PairRow], cells: Sequence[list[Any]], scores: Scores) -> None:
        states = np.array([_has_label(row, self._place) for row in rows], bool)
        for state, unsure in self._by_labelled.items():
            places = np.flatnonzero(states == state)
            pairs = as_pairs([rows[at].pair for at in places.tolist()])
            unsure.add([cells[at] for at in places.tolist()], pairs, Scores.joined([scores], places))

    def rows(self) -> list[list[Any]]:
        chosen = self._by_labelled[False].chosen()
        if not chosen and (chosen := self._by_labelled[True].chosen()):
            warn("no pair lacks a label, so these are the labels most worth checking")
        elif len(chosen) < self._count:
            warn(f"only {len(chosen):,} pairs are distinct, unlabelled and new to the model")
        return [[*cells, None] for cells in chosen] if self._place is None else chosen


def protect_earlier_work(output: Path | None, table: TableOptions) -> None:
    """Labels take hours to give."""
    if output is not None and output.is_file() and (lines := list(_labelled_lines(output, table))):
        raise file_error(output, "has a label that would be lost; choose a new file", lines[0])


def _labelled_lines(path: Path, table: TableOptions) -> Iterator[int]:
    with suppress(ParaphraseError), open_pairs(path, TableOptions(columns=table.columns)) as earlier:
        place = _label_place(earlier.header)
        yield from (row.line for row in earlier if _has_label(row, place))


def _label_place(header: Sequence[str]) -> int | None:
    keys = [name_key(title) for title in header]
    return keys.index(_LABEL) if _LABEL in keys else None


def _has_label(row: PairRow, place: int | None) -> bool:
    return place is not None and bool(cell_text(row.cells[place]).strip())
