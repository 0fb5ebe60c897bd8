"""paraphrase find"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from paraphrase.cli import model_options as options
from paraphrase.cli.messages import note
from paraphrase.cli.outputs import OutputFile
from paraphrase.cli.table_options import rewriting_output, text_input
from paraphrase.io.tables.options import TableOptions

if TYPE_CHECKING:
    from paraphrase.cli.text_files import TextFile
    from paraphrase.search import Collection


@click.command()
@click.argument("texts")
@click.option(
    "--against", metavar="TEXTS|DIR", help="Look for each text in this other file or kept collection instead."
)
@options.model_option
@click.option(
    "--threshold",
    metavar="P",
    type=options.Probability(),
    help="The least probability that counts as a match.  "
    "[default: the model's own; within one file, less the pairs that are in doubt]",
)
@click.option(
    "--top", metavar="N", type=int, help="Give each text's N best matches, whatever their probability."
)
@click.option(
    "--answer-column",
    metavar="C",
    help="With --against and --top: rows that agree in this column are wordings of one answer.  "
    "[default: the one named answer]",
)
@click.option("--keep-columns", is_flag=True, help="Add the other columns of both texts' rows to each pair.")
@click.option(
    "--dedupe",
    is_flag=True,
    help="Write the input with one row kept a group; with --against, without the rows found there.",
)
@click.option(
    "--within",
    metavar="COLUMN",
    multiple=True,
    help="Compare only rows that agree in this column. May be repeated.",
)
@click.option(
    "--keep",
    metavar="first|longest|central|COLUMN",
    default="first",
    help="Which row of a group survives. By a column, the one with the highest number or the latest date.",
)
@click.option(
    "--removed",
    type=OutputFile(),
    help="With --dedupe, list each removed row in this file, beside the row that stands for it.",
)
@click.option(
    "--label-column",
    metavar="C",
    help="With --dedupe, count the groups whose rows disagree in this column.  "
    "[default: the one named label, intent, class or category]",
)
@click.option(
    "--candidates",
    default=6,
    show_default=True,
    help="In a large collection, the budget of candidates for the average text, from 3 to 30.",
)
@click.option("--index", metavar="DIR", help="Keep encodings and scores in this folder, and reuse them.")
@rewriting_output("texts", when=lambda flags: flags["dedupe"])
@text_input
@options.translator_option
@options.jobs_option
@options.scheduler_option
def find(
    texts: str,
    against: str | None,
    model: str,
    threshold: float | None,
    top: int | None,
    answer_column: str | None,
    keep_columns: bool,
    dedupe: bool,
    within: tuple[str, ...],
    keep: str,
    removed: Path | None,
    candidates: int,
    index: str | None,
    output: Path | None,
    output_format: str | None,
    table: TableOptions,
    translators: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """List the pairs of paraphrases among texts, in groups, or each text's matches among others.

    TEXTS has one text a line, or is a table with a column of texts.
    """
    from paraphrase import search
    from paraphrase.cli.find_tables import Removals, pairs_table
    from paraphrase.cli.text_files import TextFile
    from paraphrase.encoders.runtime import limit_threads
    from paraphrase.io.tables.output import table_writer
    from paraphrase.parallel import core_count
    from paraphrase.search.duplicates.survivors import KEEP_RULES

    if texts == against == "-":
        raise click.UsageError("only one of TEXTS and --against can be standard input")
    if dedupe and top is not None:
        raise click.UsageError("--dedupe needs every match of a text, so it cannot be used with --top")
    if removed and not dedupe:
        raise click.UsageError("--removed lists what --dedupe removes, so it needs that too")
    if table.label_column and (against or not dedupe):
        raise click.UsageError("--label-column needs the groups of a --dedupe within one file")
    limit_threads(jobs)
    ours = TextFile(texts, table, several=True)
    theirs: TextFile | Collection = ours
    if against is not None and against != "-" and Path(against).is_dir():
        theirs = search.Collection(against, create=False)
    elif against is not None:
        theirs = TextFile(against, table, several=True)
    labels = ours.column(table.label_column, "label_column") if table.label_column else ours.labels()
    result = search.find(
        _records(ours, within, None if keep in KEEP_RULES else keep),
        None if against is None else _records(theirs, within) if isinstance(theirs, TextFile) else theirs,
        column=[f"text {at}" for at in range(len(ours.text_names))],
        within=[f"key {at}" for at in range(len(within))],
        keep=keep if keep in KEEP_RULES else "standing",
        model=model,
        threshold=threshold,
        top=top,
        answers=_answers(theirs if against and top is not None else None, answer_column),
        candidates=candidates,
        index=index,
        translators=translators,
        jobs=jobs or core_count(),
        scheduler=scheduler,
    )
    if not dedupe:
        header, rows = pairs_table(result, ours, theirs, top is not None, keep_columns)
        with table_writer(header, output, output_format) as writer:
            writer.write(rows)
        return
    removals = Removals(result, ours, theirs)
    if removed:  # First, since the output may take the input's place.
        header, rows = removals.table()
        with table_writer(header, removed) as writer:
            writer.write(rows)
    ours.table.write_back((ours.rows[row] for row in result.kept), output, output_format)
    note(removals.note(None if against else labels))


def _records(file: "TextFile", within: tuple[str, ...], keep: str | None = None) -> list[dict[str, Any]]:
    """The columns that the search needs, under names that are the same for both files."""
    from paraphrase.errors import file_error
    from paraphrase.search.duplicates.survivors import standings

    columns: dict[str, list[Any]] = {
        f"text {at}": [row.texts[at] for row in file.rows] for at in range(len(file.text_names))
    }
    columns |= {f"key {at}": file.column(name, "within") for at, name in enumerate(within)}
    if keep is not None:
        columns["standing"] = standings(
            file.column(keep, "keep"),
            lambda row, cause: file_error(file.table.name, cause, file.rows[row].line),
        )
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


def _answers(faq: "TextFile | Collection | None", column: str | None) -> list[Any] | None:
    from paraphrase.cli.text_files import TextFile
    from paraphrase.search.duplicates.answers.faq import answer_column_among

    if isinstance(faq, TextFile):
        column = column or answer_column_among(faq.other_columns)
        return faq.column(column, "answer_column") if column else None
    if column:
        raise click.UsageError(
            "--answer-column needs --top and a table as --against; a collection takes it in `collection add`"
        )
    return None
