"""The errors and warnings that users are meant to read."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec
from os import PathLike

from paraphrase.messages import Message

_collected: ContextVar[list[str] | None] = ContextVar("collected warnings", default=None)


class ParaphraseError(ValueError):
    """A problem that the user can put right. The command prints it as one line, with no traceback."""

    @property
    def message(self) -> str:
        """As it was raised, so a `Message` can still be said in another language."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)

    @property
    def cause(self) -> str:
        """The message without the name of its file."""
        message = self.message
        if not isinstance(message, Message) or not {"file", "cause"} <= message.parameters.keys():
            return message
        cause: str = message.parameters["cause"]
        line = message.parameters.get("line")
        return cause if line is None else Message("line {line}: {cause}", line=line, cause=cause)


class UnusableLabels(ParaphraseError):
    """The labelled pairs as a whole cannot give what was asked. A command adds the names of their files."""


class ParaphraseWarning(UserWarning):
    """The work went on, but the user should know something about its result."""


def file_error(file: str | PathLike[str], cause: str, line: int | None = None) -> ParaphraseError:
    """An error that names its place.

    >>> str(file_error("pairs.tsv", "expected 2 cells, found 1", line=7))
    'pairs.tsv, line 7: expected 2 cells, found 1'
    """
    return ParaphraseError(about_file(file, cause, line))


def about_file(file: str | PathLike[str], cause: str, line: int | None = None) -> Message:
    if line is None:
        return Message("{file}: {cause}", file=file, cause=cause)
    return Message("{file}, line {line}: {cause}", file=file, line=line, cause=cause)


def warn(message: str) -> None:
    if (collected := _collected.get()) is None:
        warnings.warn(ParaphraseWarning(message), stacklevel=3)
    elif message not in collected:
        collected.append(message)


@contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """The warnings of this thread or task alone, which `warnings.catch_warnings` cannot tell apart.

    >>> with collected_warnings() as messages:
    ...     warn("an empty text")
    >>> messages
    ['an empty text']
    """
    messages: list[str] = []
    before = _collected.set(messages)
    try:
        yield messages
    finally:
        _collected.reset(before)


def require_extra(extra: str, module: str, purpose: str) -> None:
    """Stop with the install command unless `module`, which the extra brings, is there."""
    if find_spec(module) is None:
        raise ParaphraseError(
            Message(
                '{purpose} needs the "{extra}" extra: run pip install ".[{extra}]" in a clone of paraphrase',
                purpose=purpose,
                extra=extra,
            )
        )
