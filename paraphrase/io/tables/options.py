"""What a user may say about a table when the file alone leaves it unclear."""

from dataclasses import dataclass

FORMATS = ("tsv", "csv", "jsonl", "json", "xlsx", "parquet")
SUFFIX_FORMATS = {f".{name}": name for name in FORMATS} | {".tab": "tsv", ".ndjson": "jsonl"}


@dataclass(frozen=True)
class TableOptions:
    """`None` leaves a choice to the reader. Columns and sheets are names, or numbers from 1.

    `positive` says which labels count as paraphrases: values ("entailment,neutral") or a bound (">=4").
    With `guesses`, the reader takes the likeliest sheet and columns where it would ask, as a preview needs.
    """

    columns: tuple[str, ...] | None = None
    label_column: str | None = None
    header: bool | None = None
    encoding: str | None = None
    sheet: str | None = None
    separator: str | None = None
    positive: str | None = None
    guesses: bool = False


DEFAULT_OPTIONS = TableOptions()
