"""Model-written help-desk requests, no two with one meaning, which nothing is trained on."""

from pathlib import Path
from typing import Literal

_FOLDER = Path(__file__).parents[2] / "benchmarks" / "pairs" / "requests"


def distinct_requests(split: Literal["dev", "test"], language: str) -> list[str]:
    """One language's requests; the other language's may translate them."""
    rows = (line.split("\t") for line in (_FOLDER / f"{split}.tsv").read_text("utf-8").splitlines()[1:])
    return [text for row_language, text in rows if row_language == language]
