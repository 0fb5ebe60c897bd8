"""Paraphrases among texts, and reused passages in documents: fetch candidates, then judge them."""

from paraphrase.search.changes.comparing import diff, diff_texts
from paraphrase.search.changes.result import Difference, DiffResult, DiffRow
from paraphrase.search.collection.collection import Collection, CollectionMatch
from paraphrase.search.duplicates.finding import find
from paraphrase.search.duplicates.result import FindResult, Match, Removal
from paraphrase.search.duplicates.topics.sorting import Topic, TopicsResult, topics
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
    "DiffResult",
    "DiffRow",
    "Difference",
    "DocumentResult",
    "Entry",
    "FindResult",
    "Match",
    "Passage",
    "Removal",
    "SameWriter",
    "ScanResult",
    "SetAside",
    "Topic",
    "TopicsResult",
    "WriterResult",
    "diff",
    "diff_texts",
    "find",
    "scan",
    "topics",
]
