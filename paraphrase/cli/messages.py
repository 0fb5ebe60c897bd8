"""What the command says on standard error: one line for each error, warning or note."""

import io
import os
import signal
import sys
import warnings
from typing import Any, NoReturn

import click

from paraphrase.errors import ParaphraseError, ParaphraseWarning


def note(message: str) -> None:
    from tqdm import tqdm

    tqdm.write(message, file=sys.stderr)  # Clear of any progress bar.


class PlainErrors(click.Group):
    def invoke(self, context: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        # Ending through an exception lets a half-written file be removed.
        previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        try:
            with warnings.catch_warnings():
                _show_warnings_as_lines()
                return super().invoke(context)
        except BrokenPipeError:
            _drop_output()
            context.exit(128 + 13)
        except KeyboardInterrupt:
            note("Interrupted.")
            context.exit(128 + signal.SIGINT)
        except ParaphraseError as error:
            _fail(str(error))
        except MemoryError:
            _fail("out of memory")
        except OSError as error:
            _drop_output()
            _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
        finally:
            signal.signal(signal.SIGTERM, previous)


def _show_warnings_as_lines() -> None:
    shown: set[str] = set()

    def show(message: Warning | str, *_: Any, **__: Any) -> None:
        if (line := f"Warning: {' '.join(str(message).split())}") not in shown:
            shown.add(line)
            note(line)

    warnings.simplefilter("always", ParaphraseWarning)
    warnings.showwarning = show


def _fail(message: str) -> NoReturn:
    raise click.ClickException(" ".join(message.splitlines()))


def _drop_output() -> None:
    """If standard output is what failed, Python would try it again on exit, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
