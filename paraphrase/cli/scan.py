"""paraphrase scan"""

from operator import attrgetter
from pathlib import Path

import click

from paraphrase.cli import model_options as options
from paraphrase.cli.collection import describe
from paraphrase.cli.messages import note
from paraphrase.cli.table_options import table_output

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


@click.command(cls=_ManySources)
@click.argument("documents", metavar="DOCUMENT...", nargs=-1, required=True)
@click.option(
    "--sources",
    metavar="PATH...",
    multiple=True,
    help="Files, folders or collections to check against; may hold the documents.  [default: the documents]",
)
@click.option("--keep-in", metavar="DIR", help="Add the documents to this collection afterwards.")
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
@click.option(
    "--html",
    metavar="FILE",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Also write a report: who shares with whom, and each passage beside its source.",
)
@table_output
@options.translator_option
@options.jobs_option
def scan(
    documents: tuple[str, ...],
    sources: tuple[str, ...],
    keep_in: str | None,
    ignore: tuple[str, ...],
    model: str,
    threshold: float | None,
    summary: bool,
    html: Path | None,
    output: Path | None,
    output_format: str | None,
    translators: tuple[str, ...],
    jobs: int | None,
) -> None:
    """Find passages that were copied, reworded or translated.

    A DOCUMENT or source is a text, Markdown, HTML, docx, odt, RTF or PDF file, or a folder of them. A match
    is evidence to read, not a finding of plagiarism.
    """
    from paraphrase import search
    from paraphrase.cli.text_files import protect_collection
    from paraphrase.encoders.runtime import limit_threads
    from paraphrase.io.tables.output import open_output, table_writer
    from paraphrase.parallel import core_count

    if keep_in:
        protect_collection(keep_in, output)
        protect_collection(keep_in, html)
    # The collection to keep in may be among the sources before it exists.
    inputs = tuple(path for path in (*documents, *sources, *ignore) if path != keep_in)
    _check_outputs(output, html, inputs)
    limit_threads(jobs)
    result = search.scan(
        documents,
        sources or None,
        ignore=ignore,
        keep_in=keep_in,
        model=model,
        threshold=threshold,
        translators=translators,
        jobs=jobs or core_count(),
    )
    if html:
        with open_output(html) as page:
            page.write(result.to_html().encode())
    counted = [passage for passage in result.passages if passage.kind == "reuse"]
    with table_writer(_SUMMARY_COLUMNS if summary else _COLUMNS, output, output_format) as writer:
        if summary:
            for document in result.documents:
                shares = document.by_source or {"": 0.0}
                writer.write((document.name, source, share) for source, share in shares.items())
        else:
            writer.write(map(attrgetter(*_COLUMNS), counted))
    for document in result.documents:
        for trick in document.tricks:
            note(f"{document.name}: a possible trick to hide copying. {trick}")
        if document.quotation_share or document.references_share:
            note(
                f"{document.name}: matched quotations ({document.quotation_share:.0%} of the text) and "
                f"references ({document.references_share:.0%}) are counted apart; --html shows them."
            )
    if result.kept:
        note(f"{keep_in}: {describe(result.kept, 'document')}")


def _check_outputs(output: Path | None, html: Path | None, inputs: tuple[str, ...]) -> None:
    """Refuse an output that would replace an input or the other output. An earlier result may be replaced."""
    from paraphrase.io.documents.reading import document_paths
    from paraphrase.io.tables.output import check_output
    from paraphrase.search.reuse.reading.inputs import is_earlier_result, name_of

    if html and _is_same_file(html, output or Path("-")):
        raise click.UsageError("--html and the table would be written to the same place; give each a file")
    for path in filter(None, (output, html)):
        check_output(path)
        is_input = path.is_file() and any(_is_same_file(path, given) for given in document_paths(inputs))
        if is_input and not is_earlier_result(path):
            raise click.UsageError(f"{name_of(path)} is one of the inputs, and would be overwritten")


def _is_same_file(one: Path, other: Path) -> bool:
    if one.is_file() and other.is_file():
        return one.samefile(other)
    return one.resolve() == other.resolve() and not one.exists()
