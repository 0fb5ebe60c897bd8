"""The gettext catalogue of a language. It is kept as one PO file for each part of the product."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from babel.messages import Catalog

Language = Literal["en", "ru"]
LANGUAGES: tuple[Language, ...] = ("en", "ru")


def catalogue_files(language: Language) -> list[Path]:
    return sorted(Path(__file__).with_name(language).glob("*.po"))


@cache
def catalogue(language: Language) -> "Catalog":
    from babel.messages.pofile import read_po

    entries = b"\n".join(path.read_bytes() for path in catalogue_files(language))
    return read_po(BytesIO(entries), locale=language, abort_invalid=True)


@cache
def translations(language: Language) -> NullTranslations:
    """Compiled in memory, so that no build step stands between a PO file and its users."""
    if language == "en":
        return NullTranslations()
    from babel.messages.mofile import write_mo

    compiled = BytesIO()
    write_mo(compiled, catalogue(language))
    return GNUTranslations(BytesIO(compiled.getvalue()))
