"""Translations recorded earlier, in a table with the columns `source` and `translation`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from textwrap import shorten

from paraphrase.errors import file_error
from paraphrase.io.options import TableOptions
from paraphrase.io.pair_table import open_pairs
from paraphrase.text.language import is_russian
from paraphrase.text.normalise import normalise


@dataclass(frozen=True)
class MemoryTranslator:
    file: str

    @property
    def name(self) -> str:
        return f"memory:{Path(self.file).stem}"

    def translate(self, texts: Sequence[str]) -> list[str]:
        raise NotImplementedError
