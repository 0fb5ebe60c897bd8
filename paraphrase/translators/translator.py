"""What every engine offers, and the part of the work that they share."""

from collections.abc import Callable, Sequence
from typing import Protocol


class Translator(Protocol):
    """Puts texts into English. It is cheap to make and can be pickled, so it holds no key and no table."""

    @property
    def name(self) -> str:
        """Short, for column names and signatures: never a folder or a key."""

    def translate(self, texts: Sequence[str]) -> list[str]:
        """The English of each normalised text. English comes back untouched."""


class NoTranslator:
    """Leaves every text as it is."""

    name = "none"

    def translate(self, texts: Sequence[str]) -> list[str]:
        return list(texts)


def translate_distinct(
    texts: Sequence[str], is_wanted: Callable[[str], bool], translate: Callable[[list[str]], list[str]]
) -> list[str]:
    """Give `translate` each wanted text once, and keep the others as they are.

    >>> translate_distinct(["да", "no", "да"], lambda text: not text.isascii(), lambda texts: ["yes"])
    ['yes', 'no', 'yes']
    """
    wanted = [text for text in dict.fromkeys(texts) if is_wanted(text)]
    english = dict(zip(wanted, translate(wanted), strict=True)) if wanted else {}
    return [english.get(text, text) for text in texts]
