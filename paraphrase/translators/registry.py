"""Engines by the name that users give them."""

from importlib import import_module

from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message
from paraphrase.translators.translator import Translator

# How the engine is written (brackets mark an optional argument), and its module and class.
ENGINES = {
    "gloss": "gloss.GlossTranslator",
    "memory:FILE": "memory.MemoryTranslator",
    "google": "google.GoogleTranslator",
    "microsoft": "microsoft.MicrosoftTranslator",
    "yandex": "yandex.YandexTranslator",
    "libre": "libre.LibreTranslator",
    "google-web": "google_web.GoogleWebTranslator",
    "marian[:MODEL]": "marian.MarianTranslator",
    "none": "translator.NoTranslator",
}


def make_translator(spec: str) -> Translator:
    """The engine that `spec` names. Only its module is imported, and nothing is read or sent yet.

    >>> make_translator("memory:recorded/yandex.tsv").name
    'memory:yandex'
    """
    name, _, argument = spec.partition(":")
    for usage, place in ENGINES.items():
        takes_argument = usage.startswith((f"{name}:", f"{name}[:"))
        needs_none = usage == spec or usage.startswith(f"{spec}[:")
        if takes_argument if argument else needs_none:
            module, _, class_name = place.partition(".")
            engine = getattr(import_module(f"paraphrase.translators.{module}"), class_name)
            return engine(argument) if argument else engine()
    # What follows the colon is not repeated: after a service's name it may well be a key.
    given = f"{name}:..." if argument else spec
    raise ParaphraseError(
        Message('expected a translator among {known}; got "{given}"', known=", ".join(ENGINES), given=given)
    )
