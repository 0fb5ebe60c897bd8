"""paraphrase train"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from paraphrase.cli import model_options as options
from paraphrase.cli.outputs import OutputFolder, checking_outputs
from paraphrase.cli.table_options import labelled_input
from paraphrase.errors import UnusableLabels, file_error
from paraphrase.io.tables.options import TableOptions

if TYPE_CHECKING:
    from paraphrase.models.fitting.adapting.comparison import BeforeAndAfter

_COLUMNS = (
    *("name", "accuracy", "accuracy_low", "accuracy_high", "precision", "recall", "f1", "roc_auc"),
    *("difference", "difference_low", "difference_high"),
)


@click.command()
@click.argument("data", nargs=-1, required=True)
@click.option(
    "--from",
    "source",
    metavar="NAME|DIR",
    help="Adapt this model: default, small, stacked, fast, or a folder. The better way with few pairs.",
)
@click.option(
    "--tune",
    multiple=True,
    type=click.Choice(["alignment", "cross-encoder"]),
    help="With --from, also train this network further. May be repeated; needs the neural extra.",
)
@click.option(
    "--recipe", metavar="NAME|FILE", help=f"Train from scratch: {options.RECIPE_HELP}.  [default: fast]"
)
@click.option(
    "--precision", metavar="P", type=options.Probability(), help="Store the threshold for this precision."
)
@click.option(
    "--recall", metavar="R", type=options.Probability(), help="Store the threshold for this recall."
)
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    required=True,
    type=OutputFolder(),
    help="The model's folder.",
)
@click.option(
    "--classes", metavar="2|3", type=click.IntRange(2, 3), help="[default: as many as the labels have]"
)
@checking_outputs
@labelled_input
@options.translator_option
@options.seed_option
def train(
    data: tuple[str, ...],
    source: str | None,
    tune: tuple[str, ...],
    recipe: str | None,
    precision: float | None,
    recall: float | None,
    output: Path,
    classes: int | None,
    table: TableOptions,
    translators: tuple[str, ...],
    seed: int,
) -> None:
    """Adapt a model to one or more files of labelled pairs, or train a new one on them.

    Adapting ends with a table of before and after, on held-out folds. A network whose training was stopped
    goes on from its last checkpoint when the same command is run again.
    """
    import numpy as np

    from paraphrase.cli.labelled import read_data
    from paraphrase.cli.messages import note
    from paraphrase.models.fitting.from_recipe import class_count, grades_for
    from paraphrase.models.fitting.thresholds import target_of
    from paraphrase.models.fitting.training import from_model, from_recipe
    from paraphrase.models.folder import StoredModel, check_destination, load_model, save_model
    from paraphrase.models.recipe import as_recipe
    from paraphrase.models.scoring.scores import DEFAULT_THRESHOLD
    from paraphrase.pairs import CLASSES
    from paraphrase.progress import signs_of_life

    if source is not None and recipe is not None:
        raise click.UsageError("give --from or --recipe, not both")
    if tune and source is None:
        raise click.UsageError("--tune needs --from; a recipe trains its networks anyway")
    target = target_of(precision, recall)
    start = as_recipe(recipe or "fast") if source is None else load_model(source, translators)
    check_destination(output)
    files = [read_data(path, table) for path in data]
    pairs = [pair for file in files for pair in file.pairs]
    try:
        grades = grades_for(np.concatenate([file.grades for file in files]), classes)
        with signs_of_life():
            if isinstance(start, StoredModel):
                trained = from_model(start, pairs, grades, tune, target, seed)
            else:
                trained = from_recipe(start, pairs, grades, translators, target, seed)
    except UnusableLabels as error:
        raise file_error(", ".join(data), error.message) from None
    labels = [grade.label for grade in CLASSES[min(class_count(grades), trained.judge.classes)]]
    save_model(
        trained.judge, output, labels, trained.choice.threshold if trained.choice else DEFAULT_THRESHOLD
    )
    note(f"Saved a model of {len(labels)} classes in {output}")
    if trained.comparison:
        _write_table(trained.comparison)
    for finding in filter(None, (trained.choice, trained.comparison)):
        note(str(finding))


def _write_table(comparison: "BeforeAndAfter") -> None:
    from paraphrase.evaluation.metrics import summary
    from paraphrase.io.tables.output import table_writer

    rows = [
        {"name": name} | summary(comparison.expected, scores.grades(comparison.classes), scores.probability)
        for name, scores in (("before", comparison.before), ("after", comparison.after))
    ]
    rows[1] |= comparison.figures
    with table_writer(_COLUMNS, None) as writer:
        writer.write([[row.get(column) for column in _COLUMNS] for row in rows])
