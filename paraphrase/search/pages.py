"""What the reports of `scan` and `diff` share: templates that escape all text, in the reader's language."""

from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from paraphrase.errors import ParaphraseError
from paraphrase.messages import LANGUAGES, Language, Message, Plural, say


def checked_language(language: str) -> Language:
    if language not in LANGUAGES:
        raise ParaphraseError(
            Message('expected "en" or "ru" for the language, got "{value}"', value=language)
        )
    return language


def templates_in(folder: Path, language: str) -> Environment:
    spoken = checked_language(language)
    environment = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=partial(say, language=spoken),
    )
    environment.globals |= {"_": Message, "ngettext": Plural, "language": spoken}
    return environment
