"""Translations recorded earlier, in a table with the columns `source` and `translation`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from paraphrase.errors import file_error
from paraphrase.io.tables.options import TableOptions
from paraphrase.io.tables.pair_table import open_pairs
from paraphrase.messages import Message
from paraphrase.text.language import language_of
from paraphrase.text.normalise import normalise
from paraphrase.translators.english import is_english
from paraphrase.translators.translator import translate_distinct


@dataclass(frozen=True)
class MemoryTranslator:
    file: str

    @property
    def name(self) -> str:
        return f"memory:{Path(self.file).stem}"

    def translate(self, texts: Sequence[str]) -> list[str]:
        try:
            status = Path(self.file).stat()
        except OSError as error:
            cause = Message("cannot read the recorded translations: {reason}", reason=error.strerror)
            raise file_error(self.file, cause) from None
        recorded = _read(self.file, (status.st_ino, status.st_size, status.st_mtime_ns))

        def is_wanted(text: str) -> bool:
            return language_of(text, sure=True) != "en" or (text in recorded and not is_english(text))

        def look_up(wanted: list[str]) -> list[str]:
            if missing := [text for text in wanted if text not in recorded]:
                cause = Message(
                    "{missing} of {total} sentences are missing, such as {example!r}",
                    missing=len(missing),
                    total=len(wanted),
                    example=missing[0][:80],
                )
                raise file_error(self.file, cause)
            return [recorded[text] for text in wanted]

        return translate_distinct(texts, is_wanted, look_up)


@lru_cache(maxsize=8)
def _read(file: str, version: tuple[int, ...]) -> dict[str, str]:
    """The last row for a sentence wins. `version` only makes a changed file be read again."""
    with open_pairs(file, TableOptions(columns=("source", "translation"))) as table:
        pairs = (map(normalise, row.pair) for row in table)
        return {source: english for source, english in pairs if english}
