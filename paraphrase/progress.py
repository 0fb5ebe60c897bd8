"""Progress bars, shown only when standard error is a terminal and the work lasts."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def progress_bar(
    task: str, items: Iterable[Any] | None = None, *, total: int | None = None, unit: str = "pairs"
) -> "tqdm[Any]":
    """Iterate over the result, or use it in a `with` block and call `update`."""
    return tqdm(items, task, total, leave=False, file=sys.stderr, disable=None, unit=f" {unit}", delay=1)
