"""paraphrase compare"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from paraphrase.cli import model_options as options
from paraphrase.cli.table_options import table_output

if TYPE_CHECKING:
    from paraphrase.models.scoring.reasons import Explanation

_LONGEST_BAR = 20


@click.command()
@click.argument("text_1")
@click.argument("text_2")
@options.model_option
@options.classes_option
@options.threshold_option
@table_output
@options.translator_option
def compare(
    text_1: str,
    text_2: str,
    model: str,
    classes: int,
    threshold: float | None,
    output: Path | None,
    output_format: str | None,
    translators: tuple[str, ...],
) -> None:
    """Judge one pair of texts, and say why.

    With -o or --format, the result is the row that `classify --explain` would give. For files, use `diff`.
    """
    from paraphrase.cli.verdicts import verdict_cells, verdict_columns
    from paraphrase.errors import warn
    from paraphrase.features.inputs import as_pairs
    from paraphrase.io.tables.output import table_writer
    from paraphrase.models.folder import load_model
    from paraphrase.models.scoring.reasons import explain

    _refuse_files(text_1, text_2)
    stored = load_model(model, translators)
    stored.judge.require_classes(classes)
    threshold = stored.threshold if threshold is None else threshold
    scores, reasons = explain(stored.judge, as_pairs([(text_1, text_2)]), threshold)
    for matter in scores.concerns():
        warn(f"the pair has {matter}")
    (cells,) = verdict_cells(scores, reasons, classes, threshold)
    if output or output_format:
        with table_writer(["text_1", "text_2", *verdict_columns(True)], output, output_format) as writer:
            writer.write([[text_1, text_2, *cells]])
    else:
        _show(cells[0], reasons[0])


def _refuse_files(*texts: str) -> None:
    """A word such as "test" may name a file by chance, so then it is still judged, after a warning."""
    from paraphrase.errors import warn

    files = [text for text in texts if os.path.isfile(text)]  # noqa: PTH113 (Path fails on a long text)
    advice = "compare judges the words typed; for two documents, use `paraphrase diff OLD NEW`"
    if len(files) == len(texts) or any(Path(file).suffix or Path(file).parent.name for file in files):
        raise click.UsageError(f"{files[0]} is a file, and {advice}")
    if files:
        warn(f"{files[0]} is also a file, but {advice}")


def _show(verdict: str, reason: "Explanation") -> None:
    from paraphrase.cli.verdicts import aligned_words

    headline = click.style(verdict, fg="red" if verdict.startswith("non") else "green", bold=True)
    click.echo(f"{headline}, probability {reason.probability:.3f}\n")
    passages = reason.passages or ("", "")
    rows = [
        ("weakest in 1", passages[0]),
        ("weakest in 2", passages[1]),
        *(("conflict", click.style(conflict, fg="yellow")) for conflict in reason.conflicts),
        ("addition", f"text {reason.adds} only adds to the other" if reason.adds else ""),
        ("aligned", aligned_words(reason)),
        ("only in 1", ", ".join(reason.only_in_first)),
        ("only in 2", ", ".join(reason.only_in_second)),
        ("decided by", reason.stage),
    ]
    for title, content in rows:
        if content:
            click.echo(f"  {click.style(title.ljust(14), dim=True)}{content}")
    if reason.passages:
        click.echo("\n  These are the passages that agree least. `paraphrase diff` lists every change.")
    if reason.effects:
        click.echo(f"\n  What moved the log-odds from the typical {reason.typical:+.2f}:")
    for toolkit, effect in sorted(reason.effects.items(), key=lambda item: -abs(item[1])):
        bar = ("+" if effect > 0 else "-") * min(round(3 * abs(effect)), _LONGEST_BAR)
        click.echo(f"  {toolkit:<13} {effect:+.2f}  {click.style(bar, fg='green' if effect > 0 else 'red')}")
