"""paraphrase ablate"""

from pathlib import Path

import click

from paraphrase.cli import model_options as options
from paraphrase.cli.outputs import OutputFile
from paraphrase.cli.table_options import labelled_input, table_output
from paraphrase.errors import file_error
from paraphrase.io.tables.options import TableOptions

_PLOT_SUFFIXES = (".png", ".svg", ".pdf")


@click.command()
@click.argument("data")
@click.option(
    "--by", type=click.Choice(["toolkit", "engine", "feature"]), default="toolkit", help="What to take apart."
)
@click.option("--combinations", is_flag=True, help="Measure every subset.")
@click.option("--recipe", metavar="NAME|FILE", default="mt-ensemble", help=f"{options.RECIPE_HELP}.")
@options.toolkit_option
@options.cv_option
@options.test_option
@options.grouped_option
@options.classes_option
@click.option("--plot", metavar="FILE", type=OutputFile(*_PLOT_SUFFIXES), help="Draw it as PNG, SVG or PDF.")
@table_output
@labelled_input
@options.translator_option
@options.seed_option
def ablate(
    data: str,
    by: str,
    combinations: bool,
    recipe: str,
    toolkits: tuple[str, ...],
    cv: int | None,
    test: str | None,
    grouped: bool,
    classes: int,
    plot: Path | None,
    output: Path | None,
    output_format: str | None,
    table: TableOptions,
    translators: tuple[str, ...],
    seed: int,
) -> None:
    """Measure what each toolkit, engine or feature is worth: alone, and left out.

    --toolkit replaces the recipe's own toolkits. Every row uses the same folds, and is compared with the
    full set.
    """
    from paraphrase.cli.labelled import read_split
    from paraphrase.evaluation import ablation
    from paraphrase.evaluation.plots import plot_ablation
    from paraphrase.io.tables.output import table_writer
    from paraphrase.models.recipe import as_recipe
    from paraphrase.progress import signs_of_life

    chosen = as_recipe(recipe).with_toolkits(toolkits) if toolkits else as_recipe(recipe)
    if plot and plot.suffix.lower() not in _PLOT_SUFFIXES:
        raise file_error(plot, "expected a plot's name to end in .png, .svg or .pdf")
    split = read_split(data, test, cv, grouped, classes, seed, table)
    with table_writer(ablation.COLUMNS, output, output_format) as writer, signs_of_life():
        rows = ablation.ablate(split, chosen, by, combinations, translators, seed)
        writer.write([[row[column] for column in ablation.COLUMNS] for row in rows])
    if plot:
        plot_ablation(rows, plot)
