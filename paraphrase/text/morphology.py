"""Russian word forms, through pymorphy3."""

from functools import cache, lru_cache
from typing import Any


@cache
def analyser() -> Any:
    from pymorphy3 import MorphAnalyzer

    return MorphAnalyzer()


@lru_cache(maxsize=1 << 17)
def russian_lemma(word: str) -> str:
    """The likeliest dictionary form, in lower case and with е for ё.

    >>> russian_lemma("Самолёты")
    'самолет'
    """
    return str(analyser().parse(word)[0].normal_form).replace("ё", "е")
