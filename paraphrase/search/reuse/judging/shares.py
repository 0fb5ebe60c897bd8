"""What a scan found in one document."""

from collections import defaultdict
from dataclasses import dataclass, field

from paraphrase.search.reuse.judging.passages import Passage
from paraphrase.search.reuse.reading.sentences import Sentence


@dataclass(frozen=True)
class DocumentResult:
    """Shares are of the characters of the document's sentences, less the ignored ones.

    `share` is that of reuse, from all sources together, and `by_source` has each one's, the largest first.
    Matched quotations and reference lists are counted apart. `tricks` are what the document does that would
    mislead a checker, such as invisible characters. `earlier_copies` are kept documents that were taken for
    its own earlier versions, and so not compared with it.
    """

    name: str
    share: float
    by_source: dict[str, float]
    quotation_share: float
    references_share: float
    passages: list[Passage] = field(repr=False)
    tricks: tuple[str, ...] = ()
    earlier_copies: tuple[str, ...] = ()


def document_result(
    name: str,
    sentences: list[Sentence],
    passages: list[Passage],
    tricks: tuple[str, ...],
    earlier_copies: tuple[str, ...],
) -> DocumentResult:
    """`sentences` are those that count. Only matched sentences add to a share, not what lies between them."""
    lengths = {sentence.start: len(sentence.text) for sentence in sentences}
    total = max(sum(lengths.values()), 1)
    of_kind: defaultdict[str, set[int]] = defaultdict(set)
    of_source: defaultdict[str, set[int]] = defaultdict(set)
    for passage in passages:
        starts = [sentence.start for sentence in passage.sentences]
        of_kind[passage.kind].update(starts)
        if passage.kind == "reuse":
            of_source[passage.source].update(starts)

    def share(starts: set[int]) -> float:
        return sum(lengths[start] for start in starts) / total

    by_source = {source: share(starts) for source, starts in of_source.items()}
    return DocumentResult(
        name,
        share(of_kind["reuse"]),
        dict(sorted(by_source.items(), key=lambda item: (-item[1], item[0]))),
        share(of_kind["quotation"]),
        share(of_kind["references"]),
        sorted(passages, key=lambda passage: (passage.start, passage.source, passage.source_start)),
        tricks,
        earlier_copies,
    )
