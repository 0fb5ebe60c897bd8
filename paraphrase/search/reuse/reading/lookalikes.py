"""Undoing the swap of letters for look-alikes, by Unicode's confusables data (UTS 39)."""

from functools import cache, lru_cache
from string import ascii_letters

import regex

_RUSSIAN = "".join(map(chr, range(ord("А"), ord("я") + 1)))
# A digit between small letters stands for a letter, as in "pr0blem".
WORD = regex.compile(r"(?:\p{L}|(?<=\p{Ll})\d(?=\p{Ll}))+")
_ONE_ALPHABET = regex.compile(r"[^\p{L}]*+(?:(?:[A-Za-z]++[^\p{L}]*+)++|(?:[А-яЁё]++[^\p{L}]*+)++)?")
_DIGIT_IN_WORD = regex.compile(r"\p{Ll}\d\p{Ll}")
# Russian text often holds Latin names, but English text rarely holds Cyrillic ones.
_WEIGHT_OF_RUSSIAN = 3


def in_one_alphabet(text: str) -> str:
    """Spell each word in one alphabet: the one that its other letters show, or else the text's.

    >>> in_one_alphabet("Кoт c Java") == "Кот с Java", in_one_alphabet("а саt") == "a cat"
    (True, True)
    """
    if not may_hold_lookalikes(text):
        return text
    russian, english = _telling_letters(text)
    usual = _RUSSIAN if _WEIGHT_OF_RUSSIAN * russian > english else ascii_letters
    return WORD.sub(lambda word: _respelled(word[0], usual), text)


def may_hold_lookalikes(text: str) -> bool:
    return not _ONE_ALPHABET.fullmatch(text) or _DIGIT_IN_WORD.search(text) is not None


def is_disguised(word: str) -> bool:
    """Whether the word mixes alphabets, and would be in one but for its look-alikes.

    >>> [is_disguised(word) for word in ("h\\u043ers\\u0435", "horse", "сор", "Wordовский")]
    [True, False, False, False]
    """
    return len(word) > 2 and any(
        0 < sum(letter in alphabet for letter in word) < len(word) - word.count("ё")
        and _fits(word.translate(_lookalikes(alphabet)), alphabet)
        for alphabet in (ascii_letters, _RUSSIAN)
    )


@lru_cache(maxsize=1 << 15)
def _respelled(word: str, usual: str) -> str:
    russian, english = _telling_letters(word)
    alphabet = usual if russian == english else _RUSSIAN if russian > english else ascii_letters
    respelled = word.translate(_lookalikes(alphabet))
    return respelled if russian != english or _fits(respelled, alphabet) else word


def _fits(word: str, alphabet: str) -> bool:
    return all(letter in alphabet for letter in word.replace("ё", "е"))


def _telling_letters(text: str) -> tuple[int, int]:
    """How many letters can only be Russian, and how many only English."""
    russian, english = _without_twins()
    return sum(map(russian.__contains__, text)), sum(map(english.__contains__, text))


@cache
def _without_twins() -> tuple[frozenset[str], frozenset[str]]:
    return (
        frozenset(letter for letter in _RUSSIAN if _twin(letter, ascii_letters) is None),
        frozenset(letter for letter in ascii_letters if _twin(letter, _RUSSIAN) is None),
    )


@cache
def _lookalikes(alphabet: str) -> dict[int, str]:
    """A table from other characters to the letters of the alphabet that they pass for."""
    others = {other for letter in alphabet for other in _confusable_with(letter)}
    table = {}
    for other in (others | {other.lower() for other in others}) - set(alphabet):
        # Unicode pairs K with К but not k with к, though readers overlook both.
        twin = _twin(other, alphabet) or (_twin(other.upper(), alphabet) or "").lower()
        if len(other) == 1 and twin:
            table[ord(other)] = twin if other.isalpha() else twin.lower()
    return table


def _twin(character: str, alphabet: str) -> str | None:
    twins = sorted(_confusable_with(character).intersection(alphabet))
    return min(twins, key=lambda twin: twin.isupper() != character.isupper(), default=None)


def _confusable_with(character: str) -> set[str]:
    """The data links each character to a prototype, so two look-alikes may be two steps apart."""
    from confusable_homoglyphs.confusables import confusables_data

    near = {entry["c"] for entry in confusables_data.get(character, ())}
    return near | {entry["c"] for other in near for entry in confusables_data.get(other, ())}
