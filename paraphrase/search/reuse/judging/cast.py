"""The files of a scan, who wrote each, and which of their sentences take part."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from paraphrase.search.reuse.matching.sentence_table import EMPTY, SentenceTable
from paraphrase.search.reuse.reading.prepared_file import PreparedFile
from paraphrase.text.ragged import Ids

Role = Literal["checked", "kept", "outside", "ignored"]
PUPILS: tuple[Role, ...] = ("checked", "kept")
Kind = Literal["reuse", "quotation", "references"]
KINDS: tuple[Kind, ...] = ("reuse", "quotation", "references")
REUSE, QUOTATION, REFERENCES = range(3)
SMALLEST_CLASS = 10


@dataclass(frozen=True)
class ComparedFile:
    """A file and its part in a scan. The three sets hold places in `file.sentences`.

    A "kept" file is another pupil's, and is only a source. A "checked" one that is no source still counts
    towards what its class has in common. Files of one `writer` never match. Nothing says that a kept file
    which `is_anonymous` is an essay: it may be an article.
    """

    file: PreparedFile
    writer: str
    role: Role
    is_source: bool = True
    cited: frozenset[int] = frozenset()
    references: frozenset[int] = frozenset()
    left_out: frozenset[int] = frozenset()
    is_anonymous: bool = False


class Cast:
    """Arrays by file (`writer`, `role`, `is_source`) and by position.

    A sentence's `kind` is what a match of it would count as, and one that is not open is never matched.
    Anonymous kept files that are too few to be a class are judged as outside sources.
    """

    def __init__(self, files: Sequence[ComparedFile]) -> None:
        self.files = files
        self.table = SentenceTable([one.file for one in files])
        self.writer: Ids = np.unique([one.writer for one in files], return_inverse=True)[1]
        is_class = sum(one.role == "kept" for one in files) >= SMALLEST_CLASS
        self.role = np.array(["outside" if one.is_anonymous and not is_class else one.role for one in files])
        self.is_source = np.array([one.is_source for one in files])
        self.kind = np.full_like(self.table.file, REUSE)
        self.is_open: NDArray[np.bool_] = self.table.file != EMPTY
        self.is_cited = np.zeros_like(self.is_open)
        for number, one in enumerate(files):
            span = self.table.span(number)
            self.is_cited[span][list(one.cited)] = True
            self.kind[span][list(() if self.role[number] == "outside" else one.cited)] = QUOTATION
            self.kind[span][list(one.references)] = REFERENCES
            self.is_open[span][list(one.left_out)] = False

    def positions(self, *roles: Role) -> Ids:
        """The open ones."""
        return np.flatnonzero(self.is_open & np.isin(self.role, roles)[self.table.file])

    def is_outside(self, positions: Ids) -> NDArray[np.bool_]:
        return np.asarray((self.role == "outside")[self.table.file[positions]])
