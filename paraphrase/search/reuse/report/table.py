"""A scan's result as a table with a row for each writer."""

from collections import defaultdict
from typing import Any

from paraphrase.io.exports.course_systems import own_file_name
from paraphrase.messages import Language, say
from paraphrase.search.pages import checked_language
from paraphrase.search.reuse.judging.shares import WriterResult
from paraphrase.search.reuse.report.notes import not_checked
from paraphrase.search.reuse.result import ScanResult

COLUMNS = (
    "writer",
    "own",
    "borrowed",
    "cited",
    "common",
    "sources",
    "probability",
    "reason",
    "files",
    "notes",
)


def writer_rows(result: ScanResult, language: str) -> list[tuple[Any, ...]]:
    """A writer none of whose files could be read has a row with no shares."""
    spoken = checked_language(language)
    steps = defaultdict(list)
    unread: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for step, words in zip(result.review, result.steps, strict=True):
        steps[result.writer_of[step.document]].append(words)
    for name, writer in result.unread_writers.items():
        if writer not in result.renamed:
            unread[writer][own_file_name(name)] = say(not_checked(name, result.unread[name]), spoken)
    rows: list[tuple[Any, ...]] = [
        (
            *(writer.name, writer.own, writer.borrowed, writer.cited, writer.common),
            "; ".join(f"{source} ({share:.0%})" for source, share in writer.by_source.items()),
            *_strongest(writer, spoken),
            "; ".join(own_file_name(document.name) for document in writer.documents),
            " ".join(say(note, spoken) for note in (*writer.notes, *steps[writer.name])),
        )
        for writer in result.writers
    ]
    return rows + [
        (name, *[None] * 7, "; ".join(files), " ".join(files.values())) for name, files in unread.items()
    ]


def _strongest(writer: WriterResult, language: Language) -> tuple[float | None, str]:
    """The probability of the writer's surest match, and why it stands out."""
    tie = max(writer.ties, key=lambda tie: tie.probability, default=None)
    return (tie.probability, f"{tie.other}: {say(tie.reason, language)}") if tie else (None, "")
