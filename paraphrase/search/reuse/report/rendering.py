"""The scan's report: one page with no script, which fetches nothing."""

import os
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from paraphrase.errors import ParaphraseError
from paraphrase.search.reuse.judging.passages import AlignedSentence, Passage
from paraphrase.search.reuse.judging.shares import DocumentResult
from paraphrase.search.reuse.report.best_sources import Attributed, under_best_sources
from paraphrase.search.reuse.report.changed_words import marked
from paraphrase.search.reuse.report.groups import sharing_groups
from paraphrase.search.reuse.report.picture import WIDTH, picture

_TEMPLATE = Path(__file__).with_name("report.html")
_RUSSIAN = Path(__file__).with_name("report_ru.toml")

# A text in parts, each with whether it is a changed word.
Marked = list[tuple[str, bool]]


class ShownPassage(NamedTuple):
    """`rows` are its sentences beside the source's."""

    number: int
    passage: Passage
    rows: list[tuple[Marked, Marked]]
    other_sources: list[str]


@dataclass
class PairView:
    number: int
    document: str
    source: str
    passages: list[ShownPassage] = field(default_factory=list)


class Highlight(NamedTuple):
    """A part of a whole text. A matched one has its kind, and the number of the passage that shows it."""

    text: str
    kind: str = ""
    number: int = 0


def report(
    documents: Sequence[DocumentResult], texts: Mapping[str, str], unread: Mapping[str, str], language: str
) -> str:
    say = _translator(language)
    by_name = {document.name: document for document in documents}
    views = _PairViews(texts)
    wholes = {
        document.name: list(views.add(document.name, under_best_sources(document, by_name)))
        for document in documents
        if document.passages
    }
    folder = _common_folder([*texts, *unread])
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {
        "percent": partial(_percent, say),
        "short": lambda name: name.removeprefix(folder),
    }
    page = environment.from_string(_TEMPLATE.read_text(encoding="utf-8")).render(
        _=say,
        language=language,
        documents=by_name,
        pictures=[picture(group, by_name) for group in sharing_groups(documents)],
        width=WIDTH,
        pairs=views.pairs,
        wholes=wholes,
        unread=unread,
        folder=folder,
    )
    return page.encode(errors="replace").decode()  # A text may hold half of a surrogate pair.


class _PairViews:
    """Passages by pair of files. One that two documents share is shown once, not from each side."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.pairs: dict[tuple[str, str], PairView] = {}
        self._texts = texts
        self._count = 0
        self._shown_as_source: dict[tuple[str, str, int], int] = {}

    def add(self, name: str, passages: list[Attributed]) -> Iterator[Highlight]:
        """Show the document's passages, and give its whole text."""
        text, done = self._texts[name], 0
        for passage, other_sources in passages:
            for number, run in groupby(passage.sentences, partial(self._shown_from_the_other_side, passage)):
                part = Passage.of(name, passage.source, passage.kind, list(run))
                yield Highlight(text[done : part.start])
                yield Highlight(
                    text[part.start : part.end], part.kind, number or self._show(part, other_sources)
                )
                done = part.end
        yield Highlight(text[done:])

    def _shown_from_the_other_side(self, passage: Passage, sentence: AlignedSentence) -> int:
        """The number of the passage that has this sentence on its source's side, or 0."""
        keys = ((passage.document, passage.source, bound) for bound in (sentence.start, sentence.end))
        return max(self._shown_as_source.get(key, 0) for key in keys)

    def _show(self, passage: Passage, other_sources: list[str]) -> int:
        self._count += 1
        names = passage.document, passage.source
        view = self.pairs.get((passage.source, passage.document)) or self.pairs.setdefault(
            names, PairView(len(self.pairs) + 1, *names)
        )
        view.passages.append(ShownPassage(self._count, passage, list(self._rows(passage)), other_sources))
        for sentence in passage.sentences:
            for bound in sentence.source_start, sentence.source_end:
                self._shown_as_source[passage.source, passage.document, bound] = self._count
        return self._count

    def _rows(self, passage: Passage) -> Iterator[tuple[Marked, Marked]]:
        """Sentences that were split from one of the source's share a row."""
        for (start, end), run in groupby(passage.sentences, lambda one: (one.source_start, one.source_end)):
            sentences = list(run)
            ours = self._texts[passage.document][sentences[0].start : sentences[-1].end]
            theirs = self._texts[passage.source][start:end]
            if any(sentence.manner == "reworded" for sentence in sentences):
                yield marked(ours, theirs), marked(theirs, ours)
            else:
                yield [(ours, False)], [(theirs, False)]


def _translator(language: str) -> Callable[..., str]:
    """Gives an English phrase in the language, with values in place of its braces."""
    if language not in ("en", "ru"):
        raise ParaphraseError(f'expected "en" or "ru" for the language, got {language!r}')
    russian = tomllib.loads(_RUSSIAN.read_text(encoding="utf-8"))
    return lambda phrase, *values: (russian[phrase] if language == "ru" else phrase).format(*values)


def _percent(say: Callable[..., str], share: float) -> str:
    return say("under 1%") if 0 < share < 0.005 else f"{share:.0%}"


def _common_folder(names: list[str]) -> str:
    try:
        folder = os.path.commonpath([Path(name).parent for name in names])
    except ValueError:  # Some are relative and some not.
        return ""
    return folder.rstrip(os.sep) + os.sep if folder else ""
