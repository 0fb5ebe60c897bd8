"""What the command says on standard error: one line for each error, warning or note."""

import io
import os
import signal
import sys
import warnings
from typing import Any, NoReturn

import click

from paraphrase.errors import ParaphraseError, ParaphraseWarning
from paraphrase.messages import Message

_RUNNING = "paraphrase.command"


def note(message: str) -> None:
    from tqdm import tqdm

    tqdm.write(with_flag(message), file=sys.stderr)  # Clear of any progress bar.


def with_flag(message: str) -> str:
    """The library names a setting; here it becomes the flag, if the command that is running has one."""
    context = click.get_current_context(silent=True)
    if not isinstance(message, Message) or message.setting is None or context is None:
        return message
    flag = f"--{message.setting.replace('_', '-')}"
    for option in context.meta.get(_RUNNING, context.command).params:
        if flag in option.opts:
            return f"{message} (see {' or '.join([flag, *option.secondary_opts])})"
    return message


def _named_command(command: click.Command, words: list[str]) -> click.Command:
    for word in words:
        if not isinstance(command, click.Group) or word not in command.commands:
            break
        command = command.commands[word]
    return command


class PlainErrors(click.Group):
    def resolve_command(self, context: click.Context, arguments: list[str]) -> Any:
        # By the time that an error gets to `invoke`, click has left the command's own context.
        context.meta[_RUNNING] = _named_command(self, arguments)
        return super().resolve_command(context, arguments)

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
            _fail(with_flag(error.message))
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
        text = with_flag(message.args[0]) if isinstance(message, ParaphraseWarning) else str(message)
        if (line := f"Warning: {' '.join(text.split())}") not in shown:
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
