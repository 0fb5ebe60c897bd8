"""paraphrase diff"""

import shutil
import sys
from itertools import groupby
from pathlib import Path
from textwrap import wrap
from typing import TYPE_CHECKING

import click

from paraphrase.cli import model_options as options
from paraphrase.cli.messages import note, with_flag
from paraphrase.cli.outputs import OutputFile
from paraphrase.cli.table_options import table_output
from paraphrase.errors import ParaphraseError
from paraphrase.io.documents.formats import FORMAT_NAMES
from paraphrase.messages import LANGUAGES

if TYPE_CHECKING:
    from paraphrase.search import DiffResult, DiffRow

_WIDEST = 110


class _Trouble(click.ClickException):
    """A script must be able to tell an unreadable file from a changed one."""

    exit_code = 2


@click.command(epilog=f"Formats: {FORMAT_NAMES}.")
@click.argument("old", metavar="OLD")
@click.argument("new", metavar="NEW")
@click.option("--all", "all_rows", is_flag=True, help="Also list what is the same or only reworded.")
@click.option("--check", is_flag=True, help="Exit with 1 if a change of meaning is sure, and 2 on trouble.")
@click.option(
    "--html",
    metavar="FILE",
    type=OutputFile(".html", ".htm"),
    help="Also write a report: the changes, and both texts side by side.",
)
@click.option("--language", type=click.Choice(LANGUAGES), default="en", help="Of the report.")
@options.model_option
@click.option(
    "--threshold",
    metavar="P",
    type=options.Probability(),
    help="List a passage whose probability of keeping its meaning is lower.  [default: the model's own]",
)
@table_output
@options.translator_option
@options.jobs_option
def diff(
    old: str,
    new: str,
    all_rows: bool,
    check: bool,
    html: Path | None,
    language: str,
    model: str,
    threshold: float | None,
    output: Path | None,
    output_format: str | None,
    translators: tuple[str, ...],
    jobs: int | None,
) -> None:
    """List what changed in meaning between two documents.

    They may be reworded, or one may be a translation. A terminal gets a view to read, and a pipe a table.
    """
    from paraphrase import search
    from paraphrase.encoders.runtime import limit_threads
    from paraphrase.io.tables.output import open_output, table_writer
    from paraphrase.search.changes.result import COLUMNS

    limit_threads(jobs)
    try:
        result = search.diff(old, new, model=model, threshold=threshold, translators=translators)
    except ParaphraseError as error:
        if not check:
            raise
        raise _Trouble(with_flag(error.message)) from None
    if html:
        with open_output(html) as page:
            page.write(result.to_html(language).encode())
    if output or output_format or not sys.stdout.isatty():
        with table_writer(COLUMNS, output, output_format) as table:
            table.write(result.table(all_rows))
        note(result.summary)
    else:
        _show(result, all_rows)
    if check and result.differs:
        click.get_current_context().exit(1)


def _show(result: "DiffResult", all_rows: bool) -> None:
    width, number = min(shutil.get_terminal_size().columns, _WIDEST), 0
    for row in result.rows if all_rows else result.changes if result.related else []:
        number += row.is_change
        click.echo(_heading(row, number))
        for side, (sign, colour) in enumerate((("-", "red"), ("+", "green"))):
            if (pieces := row.pieces(side)) and (side or row.status != "same"):
                lead = click.style(sign if row.status != "same" else " ", fg=colour, dim=not row.is_change)
                click.echo(f"  {lead} " + "\n    ".join(_lines(pieces, colour, row, width - 4)))
        click.echo()
    click.echo(click.style(result.summary, fg="red" if result.differs else "green", bold=True))


def _heading(row: "DiffRow", number: int) -> str:
    status = row.status + ", moved" * row.moved
    if not row.is_change:
        return click.style(status, dim=True)
    title = f"{number}. {status if row.sure else f'possibly {status}'}"
    words = "; ".join(each.description for each in row.differences)
    return f"{click.style(title, fg='red' if row.sure else 'yellow', bold=row.sure)}  {words}".rstrip()


def _lines(pieces: list[tuple[str, bool]], colour: str, row: "DiffRow", width: int) -> list[str]:
    """Wrapped by the text's own length, which colour codes would spoil."""
    marks = [differs for text, differs in pieces for _ in text]
    text, lines, start = "".join(text for text, _ in pieces), [], 0
    is_whole = row.status in ("dropped", "added")
    for line in wrap(text, max(width, 20)):
        start, parts = text.index(line, start), []
        for differs, run in groupby(range(start, start + len(line)), marks.__getitem__):
            part = "".join(text[place] for place in run)
            if differs:
                parts.append(click.style(part, fg=colour, bold=True, reverse=True))
            else:
                parts.append(click.style(part, fg=colour if is_whole else None, dim=not row.is_change))
        lines.append("".join(parts))
        start += len(line)
    return lines
