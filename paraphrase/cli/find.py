"""paraphrase find"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from paraphrase.cli import model_options as options
from paraphrase.cli.messages import note
from paraphrase.cli.table_options import rewriting_output, text_input
from paraphrase.io.tables.options import TableOptions

if TYPE_CHECKING:
    from paraphrase.cli.text_files import TextFile
    from paraphrase.search import Collection, Match

_COLUMNS = ("text_1", "text_2", "row_1", "row_2", "probability", "group")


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
    "[default: the model's own; within one file, a shipped model's is stricter]",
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
    "--candidates",
    default=6,
    show_default=True,
    help="In a large collection, the budget of candidates for the average text, from 3 to 30.",
)
@click.option("--index", metavar="DIR", help="Keep the texts' encodings in this folder, and reuse them.")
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
    from paraphrase.cli.text_files import TextFile
    from paraphrase.encoders.runtime import limit_threads
    from paraphrase.io.tables.output import table_writer
    from paraphrase.parallel import core_count
    from paraphrase.search.duplicates.answers.faq import answer_column_among

    if texts == against == "-":
        raise click.UsageError("only one of TEXTS and --against can be standard input")
    if dedupe and top is not None:
        raise click.UsageError("--dedupe needs every match of a text, so it cannot be used with --top")
    limit_threads(jobs)
    ours = TextFile(texts, table)
    theirs: TextFile | Collection = ours
    if against is not None and against != "-" and Path(against).is_dir():
        theirs = search.Collection(against, create=False)
    elif against is not None:
        theirs = TextFile(against, table)
    is_answering, answers = top is not None and against is not None, None
    if is_answering and isinstance(theirs, TextFile):
        if answer_column := answer_column or answer_column_among(theirs.other_columns):
            answers = theirs.column(answer_column, "answer_column")
    elif answer_column:
        raise click.UsageError(
            "--answer-column needs --top and a table as --against; a collection takes it in `collection add`"
        )
    result = search.find(
        ours.texts,
        None if against is None else theirs.texts if isinstance(theirs, TextFile) else theirs,
        model=model,
        threshold=threshold,
        top=top,
        answers=answers,
        candidates=candidates,
        index=index,
        translators=translators,
        jobs=jobs or core_count(),
        scheduler=scheduler,
    )
    if dedupe:
        ours.table.write_back((ours.rows[row] for row in result.kept), output, output_format)
        note(f"Kept {len(result.kept):,} of {len(ours.rows):,} rows.")
        return
    header, cells = _layout(ours, theirs, top is not None, is_answering, keep_columns)
    with table_writer(header, output, output_format) as writer:
        writer.write(map(cells, result.matches))


def _layout(
    ours: "TextFile", theirs: "TextFile | Collection", is_ranked: bool, is_answering: bool, keep_columns: bool
) -> tuple[list[str], Callable[["Match"], list[Any]]]:
    """The output's header, and the function that gives a match's row."""
    from paraphrase.cli.text_files import TextFile, distinct_names

    our_names = list(ours.other_columns) * keep_columns
    if isinstance(theirs, TextFile):
        their_names = list(theirs.other_columns) * keep_columns
    else:
        their_names = ["id", *theirs.column_names * keep_columns]

    def cells(match: "Match") -> list[Any]:
        if isinstance(theirs, TextFile):
            number, their_cells = theirs.number(match.row_2), theirs.other_cells(match.row_2) * keep_columns
        else:
            assert match.entry is not None
            number = match.row_2 + 1
            their_cells = [match.entry.id, *map(match.entry.columns.get, their_names[1:])]
        return [
            *(match.text_1, match.text_2, ours.number(match.row_1), number),
            *(match.probability, ours.number(match.group)),
            *[match.score] * is_ranked,
            *ours.other_cells(match.row_1) * keep_columns,
            *their_cells,
            *[match.confidence, match.decision] * is_answering,
        ]

    kept = [*(f"{name}_1" for name in our_names), *(f"{name}_2" for name in their_names)]
    return distinct_names(
        [*_COLUMNS, *["score"] * is_ranked, *kept, *["confidence", "decision"] * is_answering]
    ), cells
