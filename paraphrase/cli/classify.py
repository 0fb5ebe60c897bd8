"""paraphrase classify"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from paraphrase.cli import model_options as options
from paraphrase.cli.table_options import pair_input, rewriting_output
from paraphrase.io.tables.options import TableOptions


@click.command()
@click.argument("pairs")
@options.model_option
@options.classes_option
@options.threshold_option
@click.option("--explain", is_flag=True, help="Add columns with the reasons for each verdict.")
@click.option(
    "--unsure",
    metavar="N",
    type=click.IntRange(1),
    help="Write only the N pairs most worth labelling, with an empty `label` column for `train`.",
)
@rewriting_output("pairs", when=lambda flags: not flags["unsure"])
@pair_input
@options.translator_option
@options.jobs_option
@options.scheduler_option
def classify(
    pairs: str,
    model: str,
    classes: int,
    threshold: float | None,
    explain: bool,
    unsure: int | None,
    output: Path | None,
    output_format: str | None,
    table: TableOptions,
    translators: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Say for each row of a file whether its two texts are paraphrases.

    PAIRS is a TSV, CSV, JSON, xlsx or Parquet file. The output keeps its rows and columns, and adds
    `prediction` and `probability`.
    """
    from paraphrase.cli.labelling import LabellingSheet, protect_earlier_work
    from paraphrase.cli.streaming import stream
    from paraphrase.cli.verdicts import Concerns, verdict_cells, verdict_columns
    from paraphrase.io.tables.editing.rewriting import write_extended
    from paraphrase.io.tables.output import table_writer
    from paraphrase.io.tables.pair_table import PairRow, open_pairs
    from paraphrase.models.scoring.scores import Scores
    from paraphrase.models.tasks import ScoreTask, wherever_run

    task = ScoreTask(wherever_run(model), translators, explain, threshold)
    stored = task.stored()
    stored.judge.require_classes(classes)
    threshold = stored.threshold if threshold is None else threshold
    if unsure:
        protect_earlier_work(output, table)
    with open_pairs(pairs, table) as source:
        names, concerns = verdict_columns(explain), Concerns(source.name)

        def judged() -> Iterator[tuple[list[PairRow], list[list[Any]], Scores]]:
            for rows, (scores, reasons) in stream(source, task, stored.judge.features, jobs, scheduler):
                concerns.add(scores, [row.line for row in rows])
                yield rows, verdict_cells(scores, reasons, classes, threshold), scores
            concerns.report()

        if not unsure:
            extended = (zip(rows, verdicts, strict=True) for rows, verdicts, _ in judged())
            write_extended(source, names, extended, output, output_format)
            return
        sheet = LabellingSheet([*source.header, *names], stored.judge, unsure, threshold)
        for rows, verdicts, scores in judged():
            sheet.add(rows, [[*row.cells, *cells] for row, cells in zip(rows, verdicts, strict=True)], scores)
    with table_writer(sheet.header, output, output_format) as writer:
        writer.write(sheet.rows())
