"""Words and numbers of a text."""

import re

WORD = re.compile(r"\d+(?:[.,:]\d+)+|[^\W_]+(?:['’][^\W\d_]+)*")


def words(text: str) -> list[str]:
    """Words as written, without punctuation. One-letter words count; a figure stays in one piece.

    >>> words("Я don't owe $2.5 to Jean-Luc")
    ['Я', "don't", 'owe', '2.5', 'to', 'Jean', 'Luc']
    """
    return WORD.findall(text)
