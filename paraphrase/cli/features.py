"""paraphrase features"""

from pathlib import Path

import click

from paraphrase.cli import model_options as options
from paraphrase.cli.table_options import pair_input, rewriting_output
from paraphrase.io.tables.options import TableOptions


@click.command()
@click.argument("pairs")
@options.toolkit_option
@click.option(
    "--model", metavar="NAME|DIR", help="Give this model's features, those that it learned included."
)
@rewriting_output("pairs")
@pair_input
@options.translator_option
@options.jobs_option
@options.scheduler_option
def features(
    pairs: str,
    toolkits: tuple[str, ...],
    model: str | None,
    output: Path | None,
    output_format: str | None,
    table: TableOptions,
    translators: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Add a column to a file of pairs for each feature.

    With no --toolkit or --model, the toolkits are bleu, difflib, dkpro and lexical.
    """
    from paraphrase.cli.streaming import stream
    from paraphrase.features.registry import DEFAULT_TOOLKITS
    from paraphrase.io.tables.editing.rewriting import write_extended
    from paraphrase.io.tables.pair_table import open_pairs
    from paraphrase.models.tasks import FeatureTask, wherever_run

    if toolkits and model:
        raise click.UsageError("give --toolkit or --model, not both")
    task = FeatureTask(toolkits or DEFAULT_TOOLKITS, model and wherever_run(model), translators)
    chosen = task.features()
    if not model and chosen.learning:
        raise click.UsageError(
            f"{', '.join(chosen.learning)} learns from labels: train a model, and give --model"
        )
    with open_pairs(pairs, table) as source:
        scored = stream(source, task, chosen, jobs, scheduler)
        chunks = (zip(rows, values.tolist(), strict=True) for rows, values in scored)
        write_extended(source, chosen.columns, chunks, output, output_format)
