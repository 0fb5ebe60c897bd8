"""The passages that a report shows, by pair, and whole texts that lead to them."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import NamedTuple

from paraphrase.search.reuse.judging.findings import Tie
from paraphrase.search.reuse.judging.passages import AlignedSentence, Passage
from paraphrase.search.reuse.judging.shares import WriterResult
from paraphrase.search.reuse.report.best_sources import best_passages
from paraphrase.search.reuse.report.changed_words import marked
from paraphrase.search.reuse.result import ScanResult

# Where a hundred share one text, a view of every pair would run to thousands of pages.
MOST_SOURCES_LISTED = 8

# A text in parts, each with whether it is a changed word.
Marked = list[tuple[str, bool]]


class ShownPassage(NamedTuple):
    """`rows` are its sentences beside the source's."""

    number: int
    passage: Passage
    rows: list[tuple[Marked, Marked]]


@dataclass
class PairView:
    """With no `tie`, it holds only quotations and references that were found in a source."""

    number: int
    writer: str
    other: str
    tie: Tie | None
    is_outside: bool
    passages: list[ShownPassage] = field(default_factory=list)


class Highlight(NamedTuple):
    """A part of a whole text. A borrowed one has the number of the passage that shows it."""

    text: str
    part: str = "own"
    number: int = 0


class ShownPairs:
    """For the given writers. A passage that two of them share is shown once, not from each side."""

    def __init__(self, result: ScanResult, writers: list[WriterResult]) -> None:
        self._result, self._count = result, 0
        self._numbers: dict[tuple[str, str, int], int] = {}
        self._shown_as_source: dict[tuple[str, str, int], int] = {}
        self._views: dict[frozenset[str], PairView] = {}
        documents = [document for writer in writers for document in writer.documents]
        self._best = {one.name: best_passages(one.passages, result.files) for one in documents}
        passages = defaultdict(list)
        for passage in (passage for document in documents for passage in document.passages):
            # Two pupils who quote one line are no pair.
            if passage.kind == "reuse" or result.files[passage.source].role == "outside":
                passages[
                    frozenset(result.writer_of[name] for name in (passage.document, passage.source))
                ].append(passage)
        ties = {frozenset(tie[:2]): tie for tie in result.ties}
        listed = (frozenset((writer.name, other)) for writer in writers for other in self._listed(writer))
        for pair in sorted(dict.fromkeys(listed), key=lambda pair: pair not in ties):
            for passage in passages[pair]:
                self._show(pair, ties.get(pair), passage)

    @property
    def views(self) -> list[PairView]:
        return list(self._views.values())

    def view(self, writer: str, other: str) -> PairView | None:
        return self._views.get(frozenset((writer, other)))

    def whole(self, name: str) -> list[Highlight]:
        tally, text = self._result.tallies[name], self._result.texts[name]
        parts, done = [Highlight("")], 0
        for start, end, *_ in tally.file.sentences:
            best = self._best[name].get(start)
            marking = tally.parts[start], self._numbers[name, best.source, start] if best else 0
            goes_on = parts[-1][1:] == marking and not any(map(str.isalnum, text[done:start]))
            parts += [
                Highlight(text[done:start], *marking if goes_on else ()),
                Highlight(text[start:end], *marking),
            ]
            done = end
        runs = groupby([*parts, Highlight(text[done:])], lambda part: (part.part, part.number))
        return [Highlight("".join(part.text for part in run), *marking) for marking, run in runs]

    def _listed(self, writer: WriterResult) -> list[str]:
        best = (passage for document in writer.documents for passage in self._best[document.name].values())
        quoted = (one for document in writer.documents for one in document.passages if one.kind != "reuse")
        sources = (self._result.writer_of[passage.source] for passage in (*best, *quoted))
        return [*list(writer.by_source)[:MOST_SOURCES_LISTED], *sources]

    def _show(self, pair: frozenset[str], tie: Tie | None, whole: Passage) -> None:
        result, names = self._result, (whole.document, whole.source)
        if pair not in self._views:
            writer, other = (result.writer_of[name] for name in names)
            is_outside = result.files[whole.source].role == "outside"
            self._views[pair] = PairView(len(self._views) + 1, writer, other, tie, is_outside)
        for shown, run in groupby(whole.sentences, partial(self._shown_from_the_other_side, whole)):
            passage = Passage.of(*names, whole.kind, list(run))
            if not shown:
                self._count += 1
                self._views[pair].passages.append(
                    ShownPassage(self._count, passage, aligned_rows(result, passage))
                )
            for sentence in passage.sentences:
                self._numbers[*names, sentence.start] = shown or self._count
                for bound in () if shown else (sentence.source_start, sentence.source_end):
                    self._shown_as_source[whole.source, whole.document, bound] = self._count

    def _shown_from_the_other_side(self, passage: Passage, sentence: AlignedSentence) -> int:
        """The number of the passage that has this sentence on its source's side, or 0."""
        keys = ((passage.document, passage.source, bound) for bound in (sentence.start, sentence.end))
        return max(self._shown_as_source.get(key, 0) for key in keys)


def aligned_rows(result: ScanResult, passage: Passage) -> list[tuple[Marked, Marked]]:
    """The sentences beside the source's. Those that were split from one of the source's share a row."""
    rows = []
    for (start, end), run in groupby(passage.sentences, lambda one: (one.source_start, one.source_end)):
        sentences = list(run)
        ours = result.texts[passage.document][sentences[0].start : sentences[-1].end]
        theirs = result.texts[passage.source][start:end]
        is_reworded = any(sentence.manner == "reworded" for sentence in sentences)
        rows.append(
            (marked(ours, theirs), marked(theirs, ours))
            if is_reworded
            else ([(ours, False)], [(theirs, False)])
        )
    return rows
