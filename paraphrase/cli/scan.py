"""paraphrase scan"""

from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from paraphrase.cli import model_options as options
from paraphrase.cli.collection import describe
from paraphrase.cli.messages import note
from paraphrase.cli.outputs import OutputFile
from paraphrase.cli.table_options import table_output
from paraphrase.io.documents.formats import FORMAT_NAMES
from paraphrase.messages import LANGUAGES

if TYPE_CHECKING:
    from paraphrase.io.exports.writers import WriterIs
    from paraphrase.search import ScanResult

_COLUMNS = ("document", "start", "end", "source", "source_start", "source_end", "probability")
_SUMMARY_COLUMNS = ("document", "source", "share")


class _ManySources(click.Command):
    """`--sources` takes every path up to the next flag, as a shell's wildcard gives them."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelled: list[str] = []
        for argument in args:
            is_path = not argument.startswith("-")
            if (
                is_path
                and spelled
                and (spelled[-2:-1] == ["--sources"] or spelled[-1].startswith("--sources="))
            ):
                spelled.append("--sources")
            spelled.append(argument)
        return super().parse_args(ctx, spelled)


@click.command(cls=_ManySources, epilog=f"Formats: {FORMAT_NAMES}.")
@click.argument("documents", metavar="DOCUMENT...", nargs=-1, required=True)
@click.option(
    "--sources",
    metavar="PATH...",
    multiple=True,
    help="Files, folders or collections to check against; may hold the documents.  [default: the documents]",
)
@click.option("--keep-in", metavar="DIR", help="Add the documents to this collection afterwards.")
@click.option("--label", default="", help="The class's name in a collection, such as 2026-9A.")
@click.option(
    "--writer-is",
    type=click.Choice(["auto", "file", "folder"]),
    default="auto",
    help="What one writer's work is. auto knows Moodle, Canvas, Blackboard and a folder for each pupil.",
)
@click.option(
    "--ignore",
    metavar="FILE",
    multiple=True,
    help="Leave out this text, such as the assignment. May be repeated.",
)
@click.option(
    "--model",
    metavar="NAME|DIR",
    default="default",
    help="default (same as small), fast (no download), or a folder from `paraphrase train --recipe scan`.",
)
@options.threshold_option
@click.option(
    "--summary", is_flag=True, help="Give each document's matched share, by source, instead of passages."
)
@click.option("--by-writer", is_flag=True, help="Give each writer's own, borrowed, cited and common shares.")
@click.option(
    "--html",
    metavar="FILE",
    type=OutputFile(".html", ".htm"),
    help="Also write a report: who shares with whom, and each passage beside its source.",
)
@click.option(
    "--writer", metavar="NAME", help="Make the report a page about this writer alone, to hand over."
)
@click.option(
    "--language",
    type=click.Choice(LANGUAGES),
    default="en",
    help="Of the report, and of --by-writer's notes.",
)
@table_output
@options.translator_option
@options.jobs_option
def scan(
    documents: tuple[str, ...],
    sources: tuple[str, ...],
    keep_in: str | None,
    label: str,
    writer_is: "WriterIs",
    ignore: tuple[str, ...],
    model: str,
    threshold: float | None,
    summary: bool,
    by_writer: bool,
    html: Path | None,
    writer: str | None,
    language: str,
    output: Path | None,
    output_format: str | None,
    translators: tuple[str, ...],
    jobs: int | None,
) -> None:
    """Find passages that were copied, reworded or translated.

    A DOCUMENT or source is a file, a folder, or a zip such as a course system exports. A match is
    evidence to read, not a finding of plagiarism.
    """
    from paraphrase import search
    from paraphrase.encoders.runtime import limit_threads
    from paraphrase.io.tables.output import open_output, table_writer
    from paraphrase.parallel import core_count

    if summary and by_writer:
        raise click.UsageError("give --summary or --by-writer, not both")
    if writer is not None and not html:
        raise click.UsageError("--writer needs --html FILE, for the page about that writer")
    limit_threads(jobs)
    result = search.scan(
        documents,
        sources or None,
        ignore=ignore,
        keep_in=keep_in,
        label=label,
        writer_is=writer_is,
        model=model,
        threshold=threshold,
        translators=translators,
        jobs=jobs or core_count(),
    )
    columns, rows = result.writer_table(language) if by_writer else _table(result, summary)
    with table_writer(columns, output, output_format, disarm=True) as table:
        table.write(rows)
    _tell(result, has_shares=by_writer)
    if result.kept:
        note(f"{keep_in}: {describe(result.kept, 'document')}")
    if html:
        report = result.to_html(language, writer)
        with open_output(html) as page:
            page.write(report.encode())


def _table(result: "ScanResult", summary: bool) -> tuple[tuple[str, ...], list[tuple[Any, ...]]]:
    if not summary:
        return _COLUMNS, [attrgetter(*_COLUMNS)(one) for one in result.passages if one.kind == "reuse"]
    return _SUMMARY_COLUMNS, [
        (document.name, source, share)
        for document in result.documents
        for source, share in (document.by_source or {"": 0.0}).items()
    ]


def _tell(result: "ScanResult", has_shares: bool) -> None:
    if len(result.documents) > 1:
        note(result.assumed)
    for writer in result.writers:
        for line in writer.notes:
            note(f"{writer.name}: {line}")
        if not has_shares and any(one.quotation_share or one.references_share for one in writer.documents):
            note(f"{writer.name}: matched quotations and references are not counted; --html shows them.")
