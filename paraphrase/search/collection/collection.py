"""The library's handle on a kept collection."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from paraphrase.encoders.cache import on_disk
from paraphrase.features.inputs import as_text
from paraphrase.io.exports.writers import WriterIs
from paraphrase.search.collection.lessons import FaqLesson, corrections_from, lessons_from
from paraphrase.search.collection.rows import as_id, column_of, entries_from, rows_from
from paraphrase.search.duplicates.answers.kept_faq import (
    KeptCorrection,
    answer_column_of,
    kept_faq,
)
from paraphrase.search.duplicates.answers.near_wordings import warn_of_near_wordings
from paraphrase.search.duplicates.answers.rule import Decision
from paraphrase.search.duplicates.answers.teaching import Teaching, checked_precision, learn
from paraphrase.search.duplicates.in_store import best_entries
from paraphrase.search.duplicates.records import as_list
from paraphrase.search.retrieval.judged_pairs import JudgeOptions, ModelSpec, checked_threshold
from paraphrase.search.retrieval.ranking import checked_top
from paraphrase.search.reuse.archive import SENTENCES
from paraphrase.search.reuse.keeping import filed_documents
from paraphrase.search.reuse.reading.inputs import Inputs
from paraphrase.search.store.corrections import add_corrections, remove_corrections
from paraphrase.search.store.entries import Changes, Entry, Kind, NewEntry
from paraphrase.search.store.erasing import remove
from paraphrase.search.store.keeping import keep, keep_rows
from paraphrase.search.store.store import Store
from paraphrase.search.store.texts import WHOLE_TEXTS, prepare_for_search, searched_text


@dataclass(frozen=True)
class CollectionMatch:
    """`probability` is `classify`'s for the pair. `score`, from 0 to 1, is what matches are ranked by.

    `confidence` is the chance that this is the right answer. Only a first match's `decision` can be "answer".
    """

    id: str
    text: str
    probability: float
    score: float
    columns: dict[str, Any]
    confidence: float = 0.0
    decision: Decision = "none"


class Collection:
    """A folder of texts with their ids and columns, or of documents with their names, indexed for search.

    A missing or empty folder becomes a new collection, unless `create` is false. `model` is loaded on first
    use, and need not be the one that the collection was filled with. `scheduler` is the address of a Dask
    cluster to encode and judge on. `name` stands for the folder in messages and reports.

    Threads may share one object, and processes one folder.
    """

    def __init__(
        self,
        folder: str | Path,
        *,
        model: ModelSpec = "default",
        create: bool = True,
        translators: Sequence[str] | None = None,
        scheduler: str | None = None,
        name: str | None = None,
    ) -> None:
        self.store = Store(folder, create, name)
        self._model, self._translators, self._scheduler = model, translators, scheduler

    @property
    def folder(self) -> Path:
        return self.store.folder

    @property
    def kind(self) -> Kind | None:
        """Whether it holds texts or documents; None while it is empty, and takes either."""
        return self.store.kind

    @property
    def column_names(self) -> list[str]:
        """Of all the texts that were ever added, in the order first seen."""
        return self.store.column_names

    @property
    def answer_column(self) -> str | None:
        """Rows that agree in it are wordings of one answer. By default, it is the one named answer."""
        return answer_column_of(self.store)

    @property
    def corrections(self) -> list[KeptCorrection]:
        return list(kept_faq(self.store).corrections) if self.kind != "documents" else []

    def __repr__(self) -> str:
        return f"Collection({str(self.folder)!r})"

    def __len__(self) -> int:
        return len(self.store)

    def __bool__(self) -> bool:
        """An empty collection is still a collection: `sources or None` must not drop it."""
        return True

    def __iter__(self) -> Iterator[Entry]:
        """In the order of adding."""
        return iter(self.store)

    def __contains__(self, id: str | int) -> bool:
        return self.get(id) is not None

    def get(self, id: str | int) -> Entry | None:
        return self.store.entry(as_id(id))

    def search(self, words: str, offset: int = 0, limit: int = 100) -> list[Entry]:
        """The entries with each of the words in their id, writer, text or columns; «ё» and «е» are alike."""
        return self.store.search(words, offset, limit)

    def add(
        self,
        texts: Iterable[str],
        ids: Iterable[str | int] | None = None,
        columns: Iterable[Mapping[str, Any]] | None = None,
        *,
        answer_column: str | None = None,
    ) -> Changes:
        """Add texts, or replace those that have the same ids. Without `ids`, each is made from its text.

        `columns` has a mapping for each text, or is a data frame.
        """
        return self.add_entries(entries_from(rows_from(texts, ids, columns)), answer_column=answer_column)

    def add_entries(
        self, entries: Sequence[NewEntry], *, replace: bool = False, answer_column: str | None = None
    ) -> Changes:
        """`add`, for rows that `entries_from` has checked. Only `replace` lets them erase another file's."""
        column = answer_column and column_of(entries, self.column_names, answer_column, self.store.name)
        changes = keep_rows(self.store, WHOLE_TEXTS, self._judge.encoding, entries, replace)
        if column and column != self.answer_column:
            self.store.change_settings(answer_column=column, rules={})
        unchanged = set(changes.unchanged)
        warn_of_near_wordings(self.store, self._judge, [one for one in entries if one.id not in unchanged])
        return changes

    def add_documents(
        self, documents: Inputs, *, label: str = "", writer_is: WriterIs = "auto", replace: bool = False
    ) -> Changes:
        """Add files, folders, zips or `Document`s, under the `label` of their class.

        An id is the label and the path as given. If another document has it, the new one gets a number, or
        with `replace` takes its place. A file that cannot be read gets a warning, and the rest go on.
        """
        self.store.require("documents")
        filed, unread = filed_documents(documents, label, writer_is)
        changes = keep(self.store, SENTENCES, self._judge.encoding, filed, replace=replace)
        changes.unread.update(unread)
        return changes

    def remove(self, ids: str | int | Iterable[str | int]) -> None:
        """Erase these entries from the folder. If one is not there, nothing is removed."""
        remove(
            self.store,
            [as_id(one) for one in ([ids] if isinstance(ids, str) or not isinstance(ids, Iterable) else ids)],
        )

    def match(
        self, texts: Iterable[str], top: int = 3, *, threshold: float = 0.0
    ) -> list[list[CollectionMatch]]:
        """Each text's `top` best answers, the best first, without those less probable than `threshold`."""
        top, threshold = checked_top(top), checked_threshold(threshold)
        queries = [searched_text(as_text(value, row)) for row, value in enumerate(as_list(texts, "texts"))]
        distinct = list(dict.fromkeys(filter(None, queries)))
        with on_disk():
            found = dict(zip(distinct, best_entries(self.store, self._judge, distinct, top), strict=True))
        return [
            [
                CollectionMatch(
                    entry.id,
                    entry.text,
                    probability,
                    score,
                    dict(entry.columns),
                    confidence or 0.0,
                    decision or "none",
                )
                for entry, probability, score, confidence, decision in found.get(query, [])
                if probability >= threshold
            ]
            for query in queries
        ]

    def teach(
        self,
        questions: Iterable[str] = (),
        ids: Iterable[str | int | None] = (),
        *,
        precision: float | None = None,
    ) -> Teaching:
        """Keep each question with the id of its right entry, or None if it has none, and learn from all.

        The limits are set so that `precision` of the automatic answers are right: as last time, or else 0.95.
        """
        return self.teach_lessons(lessons_from(questions, ids), precision=precision)

    def teach_lessons(self, lessons: Iterable[FaqLesson], *, precision: float | None = None) -> Teaching:
        """`teach`, for a table's rows. All are checked before any is kept."""
        precision = None if precision is None else checked_precision(precision)
        corrections = corrections_from(lessons, self.store)
        prepare_for_search(self.store, self._judge.encoding)
        if corrections:
            add_corrections(self.store, self._judge.encoding, corrections)
        if precision is not None:
            self.store.change_settings(precision=precision, rules={})
        return learn(self.store, self._judge.encoding)[1]

    def remove_corrections(self, numbers: int | Iterable[int]) -> None:
        """Erase these corrections. If one is not there, nothing is removed."""
        remove_corrections(self.store, numbers if isinstance(numbers, Iterable) else [numbers])

    @cached_property
    def _judge(self) -> JudgeOptions:
        return JudgeOptions(self._model, None, self._translators, 1, self._scheduler)
