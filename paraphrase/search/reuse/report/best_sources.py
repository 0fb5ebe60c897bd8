"""Each matched sentence of a document under one source, the best."""

from collections import defaultdict
from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from paraphrase.search.reuse.judging.passages import Passage
from paraphrase.search.reuse.judging.shares import DocumentResult

_WEIGHT_OF_VERBATIM = 1.5
# A classmate who has the same text as a given source most likely took it from there too.
_WEIGHT_OF_A_GIVEN_SOURCE = 2.0


class Attributed(NamedTuple):
    passage: Passage
    other_sources: list[str]


def under_best_sources(document: DocumentResult, checked: Collection[str]) -> list[Attributed]:
    """Passages that do not overlap, in order. Longer and closer ones take their sentences first."""

    def merit(passage: Passage) -> float:
        closeness = sum(
            (one.end - one.start) * one.probability * (_WEIGHT_OF_VERBATIM if one.manner == "verbatim" else 1)
            for one in passage.sentences
        )
        return closeness * (1 if passage.source in checked else _WEIGHT_OF_A_GIVEN_SOURCE)

    sources: defaultdict[int, dict[str, None]] = defaultdict(dict)
    chosen = []
    for passage in sorted(document.passages, key=merit, reverse=True):
        for is_taken, run in groupby(passage.sentences, lambda sentence: sentence.start in sources):
            if not is_taken:
                chosen.append(Passage.of(passage.document, passage.source, passage.kind, list(run)))
        for sentence in passage.sentences:
            sources[sentence.start][passage.source] = None

    def others(passage: Passage) -> list[str]:
        names = {name: None for sentence in passage.sentences for name in sources[sentence.start]}
        return [name for name in names if name != passage.source]

    return [Attributed(passage, others(passage)) for passage in sorted(chosen, key=lambda one: one.start)]
