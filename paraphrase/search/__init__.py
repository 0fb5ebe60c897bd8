"""Paraphrases among texts, and reused passages in documents: fetch candidates, then judge them."""

from paraphrase.search.collection.collection import Collection, CollectionMatch
from paraphrase.search.duplicates.finding import FindResult, Match, find
from paraphrase.search.reuse.judging.passages import Passage
from paraphrase.search.reuse.judging.shares import DocumentResult, WriterResult
from paraphrase.search.reuse.result import ScanResult
from paraphrase.search.reuse.review import SameWriter, SetAside
from paraphrase.search.reuse.scanning import scan
from paraphrase.search.store.entries import Changes, Entry

__all__ = [
    "Changes",
    "Collection",
    "CollectionMatch",
    "DocumentResult",
    "Entry",
    "FindResult",
    "Match",
    "Passage",
    "SameWriter",
    "ScanResult",
    "SetAside",
    "WriterResult",
    "find",
    "scan",
]
