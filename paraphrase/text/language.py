"""Which of the two supported languages a text is in."""

import re

_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
_CYRILLIC_WORD = re.compile("[а-яё]+", re.IGNORECASE)
_LATIN_WORD = re.compile("[a-z]+", re.IGNORECASE)


def has_cyrillic(text: str) -> bool:
    return not text.isascii() and _CYRILLIC.search(text) is not None


def is_russian(text: str) -> bool:
    """Russian text often holds Latin brand names, so a quarter of the words in Cyrillic is enough.

    >>> is_russian("Вышел Samsung Galaxy Note"), is_russian("The word да means yes")
    (True, False)
    """
    return has_cyrillic(text) and 3 * len(_CYRILLIC_WORD.findall(text)) >= len(_LATIN_WORD.findall(text))
