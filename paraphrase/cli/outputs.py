"""The one rule for what a command may write: no output takes the place of an input, a collection or a model.

An output is a parameter of type `OutputFile` or `OutputFolder`. The inputs are the command's arguments, and
the options that its help shows with a FILE, DIR, PATH, DATA, TEXTS or ENGINE.
"""

import os
import re
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

import click

from paraphrase.errors import file_error
from paraphrase.io.tables.options import FORMATS, SUFFIX_FORMATS

Command = Callable[..., Any]
Flags = dict[str, Any]

_FILE_WORDS = {"FILE", "DIR", "PATH", "DATA", "TEXTS", "ENGINE"}
_OTHER_FORMATS = """xls xlsm xlsb ods numbers xml yaml yml toml arrow feather orc avro pkl pickle npy npz h5
    sqlite sqlite3 db html htm mhtml pdf doc docx odt rtf pptx png jpg jpeg gif svg
    zip gz bz2 xz zst tar tgz 7z rar"""
_KNOWN_SUFFIXES = {*SUFFIX_FORMATS, *(f".{name}" for name in _OTHER_FORMATS.split())}
_MODEL_FILES = ("model.json", "weights.safetensors")


class OutputFile(click.Path):
    """`suffixes` are those of the formats that the command can write there. By default, a table's."""

    def __init__(self, *suffixes: str) -> None:
        super().__init__(dir_okay=False, readable=False, allow_dash=True, path_type=Path)
        self.suffixes = suffixes or tuple(SUFFIX_FORMATS)


class OutputFolder(click.Path):
    def __init__(self) -> None:
        super().__init__(path_type=Path)


def checking_outputs(command: Command, rewritten: Callable[[Flags], str | None] = lambda _: None) -> Command:
    """Refuse a bad output before the work. `rewritten` names the parameter whose file -o may be."""

    @wraps(command)
    def checked(*arguments: Any, **flags: Any) -> Any:
        context = click.get_current_context()
        _check(context.command.params, context.params, rewritten(context.params))
        return command(*arguments, **flags)

    return checked


def _check(parameters: list[click.Parameter], flags: Flags, rewritten: str | None) -> None:
    outputs = [one for one in parameters if isinstance(one.type, OutputFile | OutputFolder)]
    inputs = [found for one in parameters if one not in outputs for found in _inputs(one, flags)]
    taken: dict[object, str] = {}
    for parameter in outputs:
        is_main = parameter.name == "output"
        path = flags[str(parameter.name)] or (Path("-") if is_main else None)
        if path is None or (
            path.exists() and not path.is_file() and not path.is_dir()
        ):  # A pipe or a device.
            continue
        flag, place = parameter.opts[0], "-" if str(path) == "-" else _identity(path)
        if taken.setdefault(place, flag) != flag:
            raise click.UsageError(
                f"{taken[place]} and {flag} would be written to the same place; give each a file"
            )
        if place == "-":
            continue
        _check_not_stored(path.resolve(), path)
        if not isinstance(parameter.type, OutputFile):
            _check_folder(path, inputs)
            continue
        _check_writable(path)
        replaced = {
            (name, str(given) != "-") for name, words, given in inputs if _is_among(path, given, words)
        }
        if replaced - {(rewritten, is_main)} or (replaced and not is_main):
            raise file_error(
                path, "is the input, or one of them, and would be overwritten; choose a new file"
            )
        if not replaced:
            _check_format(path, parameter.type.suffixes, flags.get("output_format") if is_main else None)


def _inputs(parameter: click.Parameter, flags: Flags) -> Iterator[tuple[str, set[str], Path]]:
    """The parameter's name, the words of its metavar, and each path that it was given."""
    name, words = str(parameter.name), set(re.findall("[A-Z]+", parameter.metavar or ""))
    if words & _FILE_WORDS or (isinstance(parameter, click.Argument) and not name.startswith("text_")):
        value = flags.get(name)
        for given in map(str, filter(None, value if isinstance(value, tuple) else [value])):
            if "ENGINE" in words:
                given = given.partition(":")[2]
            if given and not ({"NAME", "FILE"} <= words and re.fullmatch(r"[\w-]+", given)):
                yield name, words, Path(given)


def _identity(path: Path) -> object:
    """The same for every link to a file, and every spelling of its path."""
    with suppress(OSError, ValueError):
        state = os.fstat(sys.stdin.fileno()) if str(path) == "-" else path.stat()
        return state.st_dev, state.st_ino
    return os.path.normcase(os.path.realpath(path))


def _is_among(output: Path, given: Path, words: set[str]) -> bool:
    """Whether the output is this input, or is in this folder of documents."""
    if "DIR" in words:
        return "NAME" not in words and _identity(output) == _identity(given)
    if not output.is_file():
        return False
    if not words & {"DOCUMENT", "PATH"} and not given.is_dir():
        return _identity(output) == _identity(given)
    from paraphrase.io.documents.reading import document_paths
    from paraphrase.search.reuse.reading.earlier_results import is_earlier_result

    documents = document_paths([given]) if given.exists() else []
    return _identity(output) in map(_identity, documents) and not is_earlier_result(output)


def _check_not_stored(real: Path, shown: Path) -> None:
    """A collection or a model is safe whether or not the command uses it."""
    for inner in (real, *real.parents):
        if inner.name in (*_MODEL_FILES, "sources") and all(
            (inner.parent / name).is_file() for name in _MODEL_FILES
        ):
            raise file_error(shown, "is part of a model, which would be overwritten; choose another place")
    if real.is_file():
        from paraphrase.search.store.database import is_part_of_collection

        if is_part_of_collection(real):
            raise file_error(
                shown, "is part of a collection, which would be overwritten; choose another place"
            )


def _check_folder(folder: Path, inputs: list[tuple[str, set[str], Path]]) -> None:
    from paraphrase.models.folder import SHIPPED, SHIPPED_MODELS

    def chain(path: Path) -> list[object]:
        return [_identity(one) for one in (path.resolve(), *path.resolve().parents)]

    for _, words, given in inputs:
        if {"NAME", "DIR"} <= words:
            if _identity(SHIPPED / given if str(given) in SHIPPED_MODELS else given) in chain(folder):
                raise file_error(
                    folder, "would change the model that training starts from; choose a new folder"
                )
        elif given.exists() and _identity(folder) in chain(given):
            raise file_error(
                folder, f"holds the input {given}, which would be overwritten; choose a new folder"
            )


def _check_writable(path: Path) -> None:
    from paraphrase.io.tables.output import is_stream

    folder = path.parent
    if not folder.is_dir():
        raise file_error(path, f"the folder {folder} does not exist")
    if is_stream(path):
        return
    if path.exists() and not os.access(path, os.W_OK):  # Replacing it would need only the folder's leave.
        raise file_error(path, "is read-only; choose another file")
    if not os.access(path.resolve().parent, os.W_OK):
        raise file_error(path, f"cannot be written in {folder}")


def _check_format(path: Path, suffixes: Collection[str], given_format: str | None) -> None:
    suffix = path.suffix.lower()
    if given_format is None and suffix in _KNOWN_SUFFIXES and suffix not in suffixes:
        choices = [f".{name}" for name in FORMATS] if ".csv" in suffixes else suffixes
        raise file_error(path, f"cannot be written as {suffix}; end its name in {', '.join(choices)}")
    if (given_format or SUFFIX_FORMATS.get(suffix)) == "parquet":
        from paraphrase.io.tables.parquet import require_parquet

        require_parquet()
