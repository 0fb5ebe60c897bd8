"""The library's handle on a kept collection."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from paraphrase.errors import ParaphraseError, about_file, warn
from paraphrase.features.inputs import as_text
from paraphrase.messages import Message
from paraphrase.progress import progress_bar
from paraphrase.search.collection.rows import as_id, entries_from, rows_from
from paraphrase.search.duplicates.finding import as_list
from paraphrase.search.duplicates.in_store import WHOLE_TEXTS, best_entries
from paraphrase.search.retrieval.judged_pairs import JudgeOptions, ModelSpec, checked_threshold
from paraphrase.search.retrieval.ranking import checked_top
from paraphrase.search.reuse.archive import SENTENCES
from paraphrase.search.reuse.reading.inputs import Inputs, listed, name_and_cause, prepared
from paraphrase.search.store.documents import Filed
from paraphrase.search.store.entries import Changes, Entry, Kind, NewEntry
from paraphrase.search.store.erasing import remove
from paraphrase.search.store.keeping import keep, keep_rows
from paraphrase.search.store.store import Store


@dataclass(frozen=True)
class CollectionMatch:
    """`probability` is `classify`'s for the pair. `score`, from 0 to 1, is what matches are ranked by."""

    id: str
    text: str
    probability: float
    score: float
    columns: dict[str, Any]


class Collection:
    """A folder of texts with their ids and columns, or of documents with their names, indexed for search.

    A missing or empty folder becomes a new collection, unless `create` is false. `model` is loaded on first
    use, and need not be the one that the collection was filled with. `scheduler` is the address of a Dask
    cluster to encode and judge on. Threads may share one object, and processes one folder.
    """

    def __init__(
        self,
        folder: str | Path,
        *,
        model: ModelSpec = "default",
        create: bool = True,
        translators: Sequence[str] | None = None,
        scheduler: str | None = None,
    ) -> None:
        self.store = Store(folder, create)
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
    ) -> Changes:
        """Add texts, or replace those that have the same ids. Without `ids`, each is made from its text.

        `columns` has a mapping for each text, or is a data frame.
        """
        return self.add_entries(entries_from(rows_from(texts, ids, columns)))

    def add_entries(self, entries: Sequence[NewEntry], *, replace: bool = False) -> Changes:
        """`add`, for rows that `entries_from` has checked. Only `replace` lets them erase another file's."""
        return keep_rows(self.store, WHOLE_TEXTS, self._judge.encoding, entries, replace)

    def add_documents(self, documents: Inputs, *, label: str = "", replace: bool = False) -> Changes:
        """Add files, folders of them or `Document`s, under the `label` of their class.

        An id is the label and the path as given. If another document has it, the new one gets a number, or
        with `replace` takes its place. A file that cannot be read gets a warning, and the rest go on.
        """
        self.store.require("documents")
        filed, unread = [], {}
        for item in progress_bar("reading", listed(documents).values(), unit="files"):
            try:
                filed.append(Filed(prepared(item).document, label))
            except ParaphraseError as error:
                name, cause = name_and_cause(item, error)
                unread[name] = cause
                warn(about_file(name, Message("{cause}; the file is not added", cause=cause)))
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
        """Each text's `top` best matches, the best first, without those less probable than `threshold`."""
        top, threshold = checked_top(top), checked_threshold(threshold)
        queries = [as_text(value, row) for row, value in enumerate(as_list(texts, "texts"))]
        distinct = list(dict.fromkeys(filter(None, queries)))
        found = dict(zip(distinct, best_entries(self.store, self._judge, distinct, top), strict=True))
        return [
            [
                CollectionMatch(entry.id, entry.text, probability, score, dict(entry.columns))
                for entry, probability, score in found.get(query, [])
                if probability >= threshold
            ]
            for query in queries
        ]

    @cached_property
    def _judge(self) -> JudgeOptions:
        return JudgeOptions(self._model, None, self._translators, 1, self._scheduler)
