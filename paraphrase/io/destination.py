"""Refusing an output's path before the long work that would fill it."""

import os
from pathlib import Path

from paraphrase.errors import file_error


def check_output(output: Path | None) -> None:
    if output is None or str(output) == "-" or output.exists():
        return
    if not output.parent.is_dir():
        raise file_error(output, f"the folder {output.parent} does not exist")
    if not os.access(output.parent, os.W_OK):
        raise file_error(output, f"cannot be written in {output.parent}")
