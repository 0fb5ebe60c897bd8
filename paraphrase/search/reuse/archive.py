"""A kept collection of documents as the sources of a scan.

Only the kept documents that a sentence leads to are read, so the work does not grow with the collection.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from paraphrase.encoders.cache import CACHE
from paraphrase.errors import about_file, warn
from paraphrase.io.documents.document import Document
from paraphrase.messages import Message
from paraphrase.pairs import chunked
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.reuse.reading.inputs import Input, Read
from paraphrase.search.reuse.reading.prepared_file import PreparedFile
from paraphrase.search.reuse.reading.sentences import sentences_of
from paraphrase.search.store.database import is_collection
from paraphrase.search.store.documents import (
    Filed,
    already_kept,
    assignments,
    document_of,
    entries_by,
    kept_name,
    writer_key,
)
from paraphrase.search.store.entries import Entry, NewEntry
from paraphrase.search.store.store import HasStore, Store
from paraphrase.search.store.writer import Splitting, StoreWriter

Sources = Input | HasStore | Iterable[Input | HasStore]

_SENTENCES_AT_ONCE = 1_000
_FETCHED, _PARTNERS, _HOLDERS = 10, 4, 20
_LEAST_LIKENESS = 0.15
# A kept document is read if it has a sentence's closest partner and that is this close,
_CLOSE = 0.5
# or if it is among those with the most likeness in all: this many, and one more for every few sentences.
_SOURCES, _SENTENCES_A_SOURCE = 10, 3


def _sentences(entry: NewEntry) -> list[str]:
    document = document_of(entry.id, entry.text, json.loads(entry.details))
    return [sentence.text for sentence in sentences_of(document)]


# Raise the version whenever `sentences_of` gives other texts: collections then split their documents again.
SENTENCES = Splitting("documents", 4, _sentences)


def parted_sources(sources: Sources) -> tuple[list[Input], list[Store]]:
    """The plain files, folders and documents, and each collection once."""
    paths: list[Input] = []
    stores: dict[Path, Store] = {}
    for source in [sources] if isinstance(sources, str | PathLike | Read | HasStore) else sources:
        if not isinstance(source, Read) and (isinstance(source, HasStore) or is_collection(source)):
            store = source.store if isinstance(source, HasStore) else Store(source)
            stores.setdefault(store.database.path.resolve(), store)
        else:
            paths.append(source)
    return paths, list(stores.values())


def store_to_keep_in(collection: str | Path | HasStore) -> Store:
    """One that cannot be written is refused now, before the long work."""
    store = collection.store if isinstance(collection, HasStore) else Store(collection, create=True)
    with store.database.writer_lock():
        return store


class KeptSource(NamedTuple):
    """`copy_of` names the given file that it is. `assigned` are its sentences from its class's assignment."""

    file: PreparedFile
    entry: Entry
    collection: str
    copy_of: str | None
    assigned: frozenset[int]


class EssayArchive:
    """The sources' stored vectors are put into the cache, for the scan to use."""

    def __init__(self, store: Store, encoding: Encoding) -> None:
        self._store, self._encoding = store, encoding
        self._writer = StoreWriter(store, SENTENCES, encoding)

    def sources_for(self, documents: Sequence[PreparedFile], given: Sequence[Filed]) -> list[KeptSource]:
        """The likely sources, the writers' own work that is like the documents, and the documents' copies.

        `given` has the documents, and the scan's other sources.
        """
        self._writer.catch_up()
        if not len(self._store):
            warn(about_file(self._store.name, Message("holds no documents yet")))
        holders = self._holders(list(dict.fromkeys(one.text for file in documents for one in file.sentences)))
        kept = zip(given, already_kept(self._store, given), strict=True)
        copies = {one.document.name: entry.row for one, entry in kept if entry}
        writers = {one.document.name: writer_key(one.writer) for one in given}
        earlier = defaultdict(set)
        for entry in entries_by(self._store, writers.values()):
            earlier[writer_key(entry.writer)].add(entry.row)
        rows: set[int] = set()
        for file in documents:
            name = file.document.name
            own = {copies[name]} if name in copies else set()
            # A writer's drafts must not crowd out the source of them all.
            rows |= (
                own
                | _likely_rows(file, holders, own)
                | _likely_rows(file, holders, own | earlier[writers[name]])
            )
        names = {row: name for name, row in copies.items()}
        entries = self._store.entries_at(rows).values()
        tasks = {
            label: _wording(assignments(self._store, [label])) for label in {one.label for one in entries}
        }
        sources = [self._source(entry, names.get(entry.row), tasks[entry.label]) for entry in entries]
        if encoder := self._encoding.encoder_name:
            texts = {sentence.text for source in sources for sentence in source.file.sentences}
            CACHE.add(encoder, self._store.vectors_of(texts, encoder))
        return sources

    def _holders(self, sentences: list[str]) -> dict[str, dict[int, float]]:
        """For each sentence, the rows of the documents that hold its closest partners, with the likeness."""
        holders: dict[str, dict[int, float]] = {sentence: {} for sentence in sentences}
        for batch in chunked(sentences, _SENTENCES_AT_ONCE, lambda sentence: [sentence]):
            neighbours = self._store.neighbours(batch, self._encoding, _FETCHED)
            found = neighbours.found.where(neighbours.found.likeness >= _LEAST_LIKENESS).best(_PARTNERS)
            keys = [neighbours.keys[partner] for partner in found.partners.tolist()]
            rows = self._store.rows_holding(set(keys), _HOLDERS)
            for query, key, likeness in zip(
                found.queries.tolist(), keys, found.likeness.tolist(), strict=True
            ):
                for row in rows[key]:
                    holders[batch[query]].setdefault(row, likeness)
        return holders

    def _source(self, entry: Entry, copy_of: str | None, assignment: str) -> KeptSource:
        folder, name = self._store.folder, kept_name(self._store.name)
        file = PreparedFile(document_of(f"{name}:{entry.id}", entry.text, entry.columns))
        assigned = frozenset(place for place, one in enumerate(file.sentences) if one.text in assignment)
        return KeptSource(file, entry, kept_name(folder.absolute().name), copy_of, assigned)


def _wording(documents: Sequence[Document]) -> str:
    return " ".join(sentence.text for document in documents for sentence in sentences_of(document))


def _likely_rows(file: PreparedFile, holders: dict[str, dict[int, float]], own: Container[int]) -> set[int]:
    totals: Counter[int] = Counter()
    close = set()
    for sentence in dict.fromkeys(one.text for one in file.sentences):
        found = {row: value for row, value in holders[sentence].items() if row not in own}
        totals.update({row: value**2 for row, value in found.items()})
        best = max([*found.values(), _CLOSE])
        close |= {row for row, value in found.items() if value >= best}
    return close | {
        row for row, _ in totals.most_common(_SOURCES + len(file.sentences) // _SENTENCES_A_SOURCE)
    }
