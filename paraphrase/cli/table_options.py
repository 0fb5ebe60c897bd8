"""The flags shared by the commands that read or write a table."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

import click

from paraphrase.cli.outputs import Command, Flags, OutputFile, checking_outputs
from paraphrase.io.tables.options import FORMATS, TableOptions

Decorator = Callable[[Command], Command]


def _split(_context: click.Context, _parameter: click.Parameter, value: str | None) -> tuple[str, ...] | None:
    return None if value is None else tuple(part.strip() for part in value.split(","))


def _if_any(
    _context: click.Context, _parameter: click.Parameter, values: tuple[str, ...]
) -> tuple[str, ...] | None:
    return values or None


_COLUMNS = click.option(
    "--columns", metavar="A,B", callback=_split, help="The two text columns: names, or numbers from 1."
)
_COLUMN = click.option(
    "--column",
    "--columns",
    "columns",
    metavar="A",
    multiple=True,
    callback=_if_any,
    help="The text column of a table: a name, or a number from 1. `find` takes several.",
)
_LABELS = (
    click.option("--label-column", metavar="C", help="The label column: a name, or a number from 1."),
    click.option(
        "--positive",
        metavar="LABELS",
        help="The labels that count as paraphrases: values (entailment,neutral) or a bound ('>=4').",
    ),
)
_LAYOUT = (
    click.option(
        "--header/--no-header", default=None, help="Whether a row names the columns.  [default: detected]"
    ),
    click.option(
        "--separator", metavar="CHAR", help="The character between cells, or 'tab'.  [default: detected]"
    ),
    click.option("--encoding", metavar="NAME", help="Such as utf-8, utf-16 or cp1251.  [default: detected]"),
    click.option("--sheet", metavar="NAME", help="The sheet of an xlsx file: a name, or a number from 1."),
)


def _table_input(*options: Decorator) -> Decorator:
    """A decorator that adds the flags, and passes them to the command as one `table` argument."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_table(*arguments: Any, **flags: Any) -> Any:
            given = {
                field.name: flags.pop(field.name) for field in fields(TableOptions) if field.name in flags
            }
            return command(*arguments, table=TableOptions(**given), **flags)

        decorated: Command = with_table
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


pair_input = _table_input(_COLUMNS, *_LAYOUT)
labelled_input = _table_input(_COLUMNS, *_LABELS, *_LAYOUT)
text_input = _table_input(_COLUMN, *_LAYOUT)


_OUTPUT = click.option(
    "-o", "--output", type=OutputFile(), help="Write to this file instead of standard output."
)
_FORMAT = click.option(
    "--format",
    "output_format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="The output's format.  [default: the file's suffix, else tsv]",
)


def table_output(command: Command) -> Command:
    """Add -o and --format, passed as `output` and `output_format`, and check all the command's outputs."""
    return _OUTPUT(_FORMAT(checking_outputs(command)))


def rewriting_output(parameter: str, when: Callable[[Flags], object] = lambda _: True) -> Decorator:
    """As `table_output`, but -o may name the file of that parameter, `when` the flags say so.

    The command must then write through `io.tables.editing`, which keeps all that the file held.
    """
    return lambda command: _OUTPUT(
        _FORMAT(checking_outputs(command, lambda flags: parameter if when(flags) else None))
    )
