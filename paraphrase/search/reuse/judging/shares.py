"""How much of a file, and of a writer's work, is own, borrowed, cited or common."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from paraphrase.search.reuse.judging.findings import Role, Tie
from paraphrase.search.reuse.judging.passages import Passage

Part = Literal["own", "borrowed", "cited", "common"]

# A sentence as it is known in any of a writer's files: its text, which repeat of it, and its length.
_Key = tuple[str, int, int]


class CountedSentence(NamedTuple):
    start: int
    end: int
    length: int
    is_cited: bool


@dataclass(frozen=True)
class ScannedFile:
    """A file that was compared. An outside source is its own `writer`. The rest is for a checked file.

    `known_as` is its writer's name in a collection, if it can have one. `already_kept` names the kept
    document that it is, and `earlier_work` has the share of it that stands in each of its writer's others.
    `namesakes` are the kept sources that may be its earlier copies, each with its id in its collection.
    """

    name: str
    text: str = field(repr=False)
    writer: str
    role: Role
    known_as: str = ""
    sentences: tuple[CountedSentence, ...] = field(default=(), repr=False)
    tricks: tuple[str, ...] = ()
    already_kept: str = ""
    earlier_work: dict[str, float] = field(default_factory=dict)
    namesakes: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class DocumentResult:
    """Shares are of the characters of the file's sentences, less the ignored ones and the front matter.

    `share` is what is borrowed, from all sources together, and `by_source` has each one's, the largest first.
    `quotation_share` and `references_share` are the quotations and references that were found in a source.
    `tricks` are what the file does that would mislead a checker, such as invisible characters.
    `earlier_copies` are the kept documents that are this one, or its writer's, and so no sources for it.
    """

    name: str
    writer: str
    share: float
    by_source: dict[str, float]
    cited: float
    common: float
    quotation_share: float
    references_share: float
    passages: list[Passage] = field(repr=False)
    tricks: tuple[str, ...] = ()
    earlier_copies: tuple[str, ...] = ()


@dataclass(frozen=True)
class WriterResult:
    """The four shares add up to 1. A sentence that is in several of the writer's files counts once.

    `by_source` has what is borrowed by writer or outside source. Each of the `ties` has this `writer`.
    """

    name: str
    own: float
    borrowed: float
    cited: float
    common: float
    by_source: dict[str, float]
    documents: list[DocumentResult] = field(repr=False)
    ties: list[Tie] = field(repr=False)
    notes: tuple[str, ...] = ()


class Tally:
    """A file's sentences, by their starts. Only matched ones are borrowed, not what lies between them."""

    def __init__(self, file: ScannedFile, passages: Sequence[Passage], common: Container[int]) -> None:
        self.file = file
        self.passages = sorted(passages, key=lambda one: (one.start, one.source, one.source_start))
        self._lengths = {sentence.start: sentence.length for sentence in file.sentences}
        self.total = sum(self._lengths.values())
        borrowed = self._starts("reuse")
        self.parts: dict[int, Part] = {
            start: "borrowed"
            if start in borrowed
            else "cited"
            if is_cited
            else "common"
            if start in common
            else "own"
            for start, _, _, is_cited in file.sentences
        }

    def by_part(self) -> Counter[Part]:
        lengths = Counter[Part]()
        for start, part in self.parts.items():
            lengths[part] += self._lengths[start]
        return lengths

    def starts_by_source(self) -> dict[str, set[int]]:
        starts: defaultdict[str, set[int]] = defaultdict(set)
        for passage in (one for one in self.passages if one.kind == "reuse"):
            starts[passage.source].update(one.start for one in passage.sentences if one.start in self.parts)
        return starts

    def namesake_shares(self) -> dict[str, float]:
        found = self.starts_by_source() if self.file.namesakes else {}
        return _ranked(
            {name: self._length(found[name]) for name in self.file.namesakes if found.get(name)}, self.total
        )

    def wordings(self) -> dict[int, _Key]:
        seen, found = Counter[str](), {}
        for start, end, length, _ in self.file.sentences:
            text = " ".join(self.file.text[start:end].split())
            seen[text] += 1
            found[start] = text, seen[text], length
        return found

    def result(self, writer: str) -> DocumentResult:
        file, parts, total = self.file, self.by_part(), max(self.total, 1)
        return DocumentResult(
            file.name,
            writer,
            parts["borrowed"] / total,
            _ranked({name: self._length(found) for name, found in self.starts_by_source().items()}, total),
            parts["cited"] / total,
            parts["common"] / total,
            self._length(self._starts("quotation")) / total,
            self._length(self._starts("references")) / total,
            self.passages,
            file.tricks,
            (*filter(None, [file.already_kept]), *file.earlier_work),
        )

    def _starts(self, kind: str) -> set[int]:
        return {one.start for passage in self.passages if passage.kind == kind for one in passage.sentences}

    def _length(self, starts: set[int]) -> int:
        return sum(self._lengths.get(start, 0) for start in starts)


def writer_result(
    name: str,
    tallies: Sequence[Tally],
    writer_of: Mapping[str, str],
    ties: Mapping[frozenset[str], Tie],
    notes: Sequence[str],
) -> WriterResult:
    parts, sources = _lengths_over_files(tallies, writer_of)
    parts["own"] += not parts  # A file that only repeats the assignment has nothing to count.
    total = parts.total()
    by_source = _ranked(sources, total)
    found = {other: ties.get(frozenset((name, other))) for other in by_source}
    return WriterResult(
        name,
        parts["own"] / total,
        parts["borrowed"] / total,
        parts["cited"] / total,
        parts["common"] / total,
        by_source,
        [tally.result(name) for tally in tallies],
        [tie._replace(writer=name, other=other) for other, tie in found.items() if tie],
        tuple(notes),
    )


def _lengths_over_files(
    tallies: Sequence[Tally], writer_of: Mapping[str, str]
) -> tuple[Counter[Part], dict[str, int]]:
    """By part and by source. An honest draft must not thin out what the final has borrowed."""
    part_of: dict[_Key, Part] = {}
    found: defaultdict[str, set[_Key]] = defaultdict(set)
    for tally in tallies:
        keys = tally.wordings()
        for start, part in tally.parts.items():
            if part == "borrowed" or part_of.get(keys[start], "own") == "own":
                part_of[keys[start]] = part
        for source, starts in tally.starts_by_source().items():
            found[writer_of[source]].update(keys[start] for start in starts)
    parts = Counter[Part]()
    for (*_, length), part in part_of.items():
        parts[part] += length
    return parts, {source: sum(length for *_, length in keys) for source, keys in found.items()}


def _ranked(lengths: Mapping[str, int], total: int) -> dict[str, float]:
    return {
        name: length / total for name, length in sorted(lengths.items(), key=lambda one: (-one[1], one[0]))
    }
