"""Paraphrases in a collection, and reused passages in documents: fetch candidates, then judge them."""

from paraphrase.search.finding import FindResult, Match, find
from paraphrase.search.passages import Passage
from paraphrase.search.scanning import ScanResult, scan
from paraphrase.search.shares import DocumentResult

__all__ = ["DocumentResult", "FindResult", "Match", "Passage", "ScanResult", "find", "scan"]
