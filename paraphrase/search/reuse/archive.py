"""A kept collection of documents as the sources of a scan, and as the place where a scan keeps its own.

Only the kept documents that a sentence leads to are read, so the work does not grow with the collection.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from os import PathLike
from pathlib import Path, PurePath

from paraphrase.errors import warn
from paraphrase.io.documents.document import Document
from paraphrase.pairs import chunked
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.reuse.reading.prepared_file import PreparedFile
from paraphrase.search.reuse.reading.sentences import sentences_of
from paraphrase.search.store.database import is_collection
from paraphrase.search.store.documents import document_of, entry_of, kept_name
from paraphrase.search.store.entries import Changes, Entry, NewEntry
from paraphrase.search.store.store import HasStore, Store
from paraphrase.search.store.writer import Splitting, StoreWriter

Sources = str | Path | Document | HasStore | Iterable[str | Path | Document | HasStore]

_SENTENCES_AT_ONCE = 1_000
_FETCHED, _PARTNERS, _HOLDERS = 10, 4, 20
_LEAST_LIKENESS = 0.15
# A kept document is read if it has a sentence's closest partner and that is this close,
_CLOSE = 0.5
# or if it is among those with the most likeness in all: this many, and one more for every few sentences.
_SOURCES, _SENTENCES_A_SOURCE = 10, 3
# The share of its sentences that a document must have in common with a namesake, to be a later version of it.
_SHARED_WITH_EARLIER_COPY = 0.2
_NUMBER = re.compile(r"( \(\d+\))?")


def _sentences(entry: NewEntry) -> list[str]:
    document = document_of(entry.id, entry.text, json.loads(entry.details))
    return [sentence.text for sentence in sentences_of(document)]


# Raise the version whenever `sentences_of` gives other texts: collections then split their documents again.
SENTENCES = Splitting("documents", 3, _sentences)


def parted_sources(sources: Sources) -> tuple[list[str | Path | Document], list[Store]]:
    """The plain files, folders and documents, and each collection once."""
    paths: list[str | Path | Document] = []
    stores: dict[Path, Store] = {}
    for source in [sources] if isinstance(sources, str | PathLike | Document | HasStore) else sources:
        if not isinstance(source, Document) and (isinstance(source, HasStore) or is_collection(source)):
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


class Archive:
    """The sources' stored vectors are put into `encoding.vectors`, for the scan to use."""

    def __init__(self, store: Store, encoding: Encoding) -> None:
        self._store, self._encoding = store, encoding
        self._writer = StoreWriter(store, SENTENCES, encoding)

    def sources_for(
        self, documents: Sequence[PreparedFile], other_sources: Sequence[PreparedFile]
    ) -> tuple[list[PreparedFile], list[tuple[PreparedFile, PreparedFile]]]:
        """The likely sources, and the pairs of a document and its own earlier copy among them.

        A kept document that is one of `other_sources`, unchanged, is left out.
        """
        self._writer.catch_up()
        if not len(self._store):
            warn(f"{self._store.folder} holds no documents yet")
        holders = self._holders(list(dict.fromkeys(one.text for file in documents for one in file.sentences)))
        earlier = [self._earlier_copy(file) for file in documents]
        likely = [_likely_rows(file, holders, copy) for file, copy in zip(documents, earlier, strict=True)]
        given = {(kept_name(file.document.name), file.document.text) for file in other_sources}
        entries = self._store.entries_at({copy.row for copy in earlier if copy}.union(*likely))
        sources = {
            row: self._prepared(entry)
            for row, entry in entries.items()
            if (entry.id, entry.text) not in given
        }
        for file, copy, rows in zip(documents, earlier, likely, strict=True):
            self._warn_of_own_copies(
                file, copy, [(entries[row], sources[row]) for row in rows if row in sources]
            )
        if self._encoding.vectors is not None and (encoder := self._encoding.encoder_name):
            texts = {sentence.text for file in sources.values() for sentence in file.sentences}
            self._encoding.vectors.update(self._store.vectors_of(texts, encoder))
        own = [
            (file, sources[copy.row])
            for file, copy in zip(documents, earlier, strict=True)
            if copy and copy.row in sources
        ]
        return list(sources.values()), own

    def keep(self, documents: Sequence[PreparedFile]) -> Changes:
        """A later version replaces its earlier copy. Another text with a name that is taken gets a number."""
        entries, changes = [], Changes()
        names = {kept_name(file.document.name) for file in documents}
        for file in documents:
            name = kept_name(file.document.name)
            if copy := self._earlier_copy(file):
                name = copy.id
            elif self._store.entry(name):
                numbered = (f"{name} ({number})" for number in count(2))
                name = next(free for free in numbered if free not in names and not self._store.entry(free))
                warn(
                    f"{self._store.folder} has another text named {file.document.name}, "
                    f"so this one is kept as {name}"
                )
            entries.append(entry_of(replace(file.document, name=name)))
        self._writer.put(entries, changes)
        return changes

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

    def _earlier_copy(self, file: PreparedFile) -> Entry | None:
        name = kept_name(file.document.name)
        namesakes = [one for one in self._store.entries_from(name) if _NUMBER.fullmatch(one.id, len(name))]
        shares = {one.row: _shared(file, self._prepared(one)) for one in namesakes}
        best = max(namesakes, key=lambda one: shares[one.row], default=None)
        return best if best and shares[best.row] >= _SHARED_WITH_EARLIER_COPY else None

    def _prepared(self, entry: Entry) -> PreparedFile:
        return PreparedFile(
            document_of(f"{kept_name(str(self._store.folder))}:{entry.id}", entry.text, entry.columns)
        )

    def _warn_of_own_copies(
        self, file: PreparedFile, copy: Entry | None, sources: list[tuple[Entry, PreparedFile]]
    ) -> None:
        name = file.document.name
        if copy:
            warn(
                f"{name}: {self._store.folder} has held a document of this name since {copy.added[:10]}, "
                f"with {_shared(file, self._prepared(copy)):.0%} of the same sentences; it is taken for an "
                "earlier copy, and not counted as a source"
            )
        for entry, source in sources:
            is_same_text = entry.text == file.document.text
            is_namesake = PurePath(entry.id).stem == PurePath(name).stem
            if is_same_text or (is_namesake and _shared(file, source) >= _SHARED_WITH_EARLIER_COPY):
                warn(
                    f"{name} has the same {'text' if is_same_text else 'file name'} as "
                    f"{source.document.name}, which is counted as a source; if that is its own earlier copy, "
                    "remove it from the collection"
                )


def _likely_rows(
    file: PreparedFile, holders: dict[str, dict[int, float]], own_copy: Entry | None
) -> set[int]:
    totals: Counter[int] = Counter()
    close = set()
    for sentence in dict.fromkeys(one.text for one in file.sentences):
        found = {
            row: value for row, value in holders[sentence].items() if not own_copy or row != own_copy.row
        }
        totals.update({row: value**2 for row, value in found.items()})
        best = max([*found.values(), _CLOSE])
        close |= {row for row, value in found.items() if value >= best}
    return close | {
        row for row, _ in totals.most_common(_SOURCES + len(file.sentences) // _SENTENCES_A_SOURCE)
    }


def _shared(file: PreparedFile, other: PreparedFile) -> float:
    """The share of the longer one's sentences that both have."""
    ours, theirs = ({sentence.text for sentence in one.sentences} for one in (file, other))
    return len(ours & theirs) / max(len(ours), len(theirs))
