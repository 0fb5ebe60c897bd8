"""What word frequencies can settle: where words end, and whether a text is language at all."""

import math
import re
import unicodedata
from collections.abc import Container, Sequence
from functools import cache
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+")
_CYRILLIC = re.compile("[\u0400-\u04ff]")
# A word of mixed alphabets is a disguise, which the comparison undoes, and not a sign of garbling.
_TESTABLE_WORD = re.compile("[a-z\u00df-\u024f]{4,}|[\u0400-\u04ff]{4,}")
_REPEATED_MARK = re.compile(r"([\W_])\1+")
# Where Times, Arial and Calibri keep their Cyrillic glyphs. Read as characters, they are phonetic signs.
_GLYPH_NUMBER = re.compile(r"[\u0238-\u0279\ufffd]|(?<!\w)[\u0318-\u0337]")
_OTHER_LANGUAGES = "uk bg de fr es it pt nl pl cs tr fi hu sv ro lt lv id".split()  # noqa: SIM905
_DIVIDED_WORD = re.compile(r"(?<!\w)(\w+)([-‐\xad])\n(\w+)(\S*)[ \n]?")
_SPELLING = re.compile(r"\w+(?:-\w+)?")
_CP1251_AS_LATIN = str.maketrans(
    {byte: bytes([byte]).decode("cp1251") for byte in (0xA8, 0xB8, *range(0xC0, 0x100))}
)
_COMMON = 3e-6
_FEWEST_WORDS_TO_JUDGE = 8
_PRONOUNCEABLE = 0.8
_SHORTEST_PASSAGE = 100  # Less may be a formula.


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _frequency(word: str, wordlist: str = "small", language: str | None = None) -> float:
    from wordfreq import get_frequency_dict

    language = language or ("ru" if _CYRILLIC.match(word) else "en")
    return float(get_frequency_dict(language, wordlist).get(word, 0))


def likeliest(readings: Sequence[str]) -> str:
    """The reading that a unigram model prefers. An unknown word costs as much as random letters.

    >>> likeliest(["ri ver", "river"]), likeliest(["the river", "theriver"])
    ('river', 'the river')
    """

    def log_probability(text: str) -> float:
        return sum(
            math.log10(frequency) if (frequency := _frequency(word)) else -5 - 1.4 * len(word)
            for word in words_of(text)
        )

    return max(readings, key=log_probability)


def with_words_joined(text: str) -> str:
    """The second part moves up a line, so that lines keep their lengths, which show where paragraphs end."""
    spellings = set(_SPELLING.findall(_DIVIDED_WORD.sub(" ", text).lower()))

    def joined(found: re.Match[str]) -> str:
        first, hyphen, second, rest = found.groups()
        is_name_or_number = not (first + second).isalpha() or (second[0].isupper() and not second.isupper())
        keeps_hyphen = hyphen != "\xad" and (is_name_or_number or _is_compound(first, second, spellings))
        return f"{first}{'-' * keeps_hyphen}{second}{rest}\n"

    return _DIVIDED_WORD.sub(joined, text).rstrip()


def _is_compound(first: str, second: str, spellings: Container[str]) -> bool:
    """Whether a hyphen at a line's end belongs to the word. `spellings` are the document's own words.

    >>> _is_compound("well", "known", ()), _is_compound("steam", "ers", ())
    (True, False)
    """
    first, second = first.lower(), second.lower()
    if first + second in spellings or f"{first}-{second}" in spellings:
        return first + second not in spellings
    if _frequency(first + second) > _COMMON:
        return False
    joined, left, right = (_frequency(word, "large") for word in (first + second, first, second))
    # A short first part is usually a prefix that happens to be a word too.
    return min(left, right) > _COMMON / 10 and joined < left * right * (10 if len(first) > 3 else 0.5)


def in_its_alphabet(text: str) -> str:
    """Old Russian fonts put Cyrillic letters in the places of accented Latin ones.

    >>> in_its_alphabet("Ñóä àðåñòîâàë ìýðà ãîðîäà")
    'Суд арестовал мэра города'
    """
    return text.translate(_CP1251_AS_LATIN) if len(re.findall("[À-ÿ]{4,}", text)) >= 3 else text


def lacks_spaces(text: str) -> bool:
    lengths = [len(word) for word in words_of(text) if _TESTABLE_WORD.match(word)]
    return sum(length for length in lengths if length > 24) > max(40, sum(lengths) / 3)


def known_share(text: str, language: str | None = None) -> float:
    """The share of its longer words that are common in `language`, by default Russian or English."""
    words = _testable_words(text)
    return sum(_frequency(word, language=language) > 0 for word in words) / max(len(words), 1)


def count_known(text: str) -> int:
    return sum(_frequency(word) > 0 for word in _testable_words(text))


def share_repeated(text: str, other: str) -> float:
    """The share of the text's pairs of neighbouring words that the other has too."""
    pairs, theirs = list(pairwise(words_of(text))), set(pairwise(words_of(other)))
    return sum(pair in theirs for pair in pairs) / max(len(pairs), 1)


def _testable_words(text: str) -> list[str]:
    plain = "".join(char for char in text if unicodedata.category(char) not in ("Cf", "Mn"))
    return list(filter(_TESTABLE_WORD.fullmatch, words_of(plain)))


def _is_pronounceable(text: str) -> bool:
    """Whether its letters follow one another as in a language. Latin and names are in no word list."""
    triples = [triple for word in _testable_words(text) for triple in _triples(word)]
    return sum(triple in _english_triples() for triple in triples) > _PRONOUNCEABLE * len(triples)


@cache
def _english_triples() -> frozenset[str]:
    from wordfreq import get_frequency_dict

    words = (word for word in get_frequency_dict("en", "small") if len(word) > 4)  # No acronyms.
    return frozenset(triple for word in words for triple in _triples(word))


def _triples(word: str) -> list[str]:
    return [word[start : start + 3] for start in range(len(word) - 2)]


def is_garbled(text: str) -> bool:
    """Whether the text is a font's glyph numbers rather than letters, or has lost its spaces.

    >>> is_garbled("Wkh iluvw oljkwkrxvh rq wkh qruwkhuq folii zdv ilqlvkhg diwhu ilyh gliilfxow zlqwhuv")
    True
    """
    marks = _REPEATED_MARK.sub(r"\1", re.sub("[ \n]", "", text))  # A row of dots counts as one.
    categories = list(map(unicodedata.category, marks))
    unprintable = sum(category in ("Cc", "Co", "Cn") for category in categories)
    if unprintable + len(_GLYPH_NUMBER.findall(text)) > max(5, len(categories) / 6):
        return True
    if sum(category[0] in "PS" for category in categories) > max(40, len(categories) / 2):
        return True
    return lacks_spaces(text) or (
        len(_testable_words(text)) >= _FEWEST_WORDS_TO_JUDGE
        and known_share(text) < 0.15
        and not _is_pronounceable(text)
        and all(known_share(text, language) < 0.3 for language in _OTHER_LANGUAGES)
    )


def has_garbled_passage(lines: Sequence[str]) -> bool:
    """As where a paragraph was pasted in a font of its own."""
    passages = ("\n".join(lines[start : start + 3]) for start in range(0, len(lines), 2))
    return any(len(one) >= _SHORTEST_PASSAGE and is_garbled(in_its_alphabet(one)) for one in passages)
