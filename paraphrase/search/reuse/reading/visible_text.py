"""Text as a reader sees it, and the Unicode tricks that make a program see something else."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import regex

from paraphrase.messages import Message, Plural
from paraphrase.search.reuse.reading.lookalikes import (
    WORD,
    in_one_alphabet,
    is_disguised,
    may_hold_lookalikes,
)
from paraphrase.text.language import has_cyrillic
from paraphrase.text.ragged import Ids

# Unicode calls the Hangul fillers and the empty Braille cell letters and symbols, but they show as spaces.
_BLANK = r"[\p{Zs}\u3164\uffa0\u2800--\x20]"
_INVISIBLE = rf"[[\p{{Default_Ignorable_Code_Point}}\p{{Cf}}\p{{Cc}}\p{{Cs}}]--[\s{_BLANK}]]"
_LETTER = r"[\p{L}&&[\p{Latin}\p{Cyrillic}]]"
_BLANKS, _INVISIBLES = (regex.compile(f"(?V1){pattern}") for pattern in (_BLANK, f"{_INVISIBLE}+"))
# Marks on Latin and Cyrillic letters, except those that make й and ё.
_MARKS = regex.compile(
    r"(?=\p{M})(?<=[\p{Latin}\p{Cyrillic}\d\s])(?:(?<=[иИ])(\u0306)|(?<=[еЕ])(\u0308))?\p{M}*"
)
# Hair spaces and their kin part words in careful typography, but can also hide inside one.
_NARROW = regex.compile("[\u2006\u2008-\u200a\u202f\u205f]")
_NARROWLY_SPACED = regex.compile(rf"(?<!\p{{L}})\p{{L}}++(?:{_NARROW.pattern}++\p{{L}}++)++")
_LONGEST_WORD = 24
_DIVIDED_WORD = re.compile(r"(?<=[a-zа-яё])-\r?\n(?=[a-zа-яё])")

_SOFT_HYPHEN = "\u00ad"
# Each with the least share of words that it must touch. Ordinary text has a few of them all.
_TRICKS = {
    Message("invisible characters in or between words"): (
        rf"(?<={_LETTER} ?)[{_INVISIBLE}--{_SOFT_HYPHEN}]++(?= ?{_LETTER})",
        0.01,
    ),
    Message("soft hyphens inside words"): (rf"(?<={_LETTER}){_SOFT_HYPHEN}+", 0.25),
    Message("stress marks or other marks added to letters"): (
        rf"(?<={_LETTER})[\p{{M}}--{_INVISIBLE}]|(?<=[А-я])[áéóýѐѝ]|[áéóý](?=[А-я])",
        0.05,
    ),
    Message("unusual spaces in or between words"): (rf"(?<={_LETTER})[{_BLANK}--\xa0](?={_LETTER})", 0.1),
    Message("words in mathematical or full-width letters"): (r"[\p{L}&&[\p{dt=font}\p{dt=wide}]]{5,}", 0.02),
    Message("marks that reverse the order of letters"): ("\u202e", 0.0),
}
_LEAST_SHARE_DISGUISED = 0.01
_FEWEST_PLACES = 3


def visible(text: str) -> tuple[str, Ids]:
    """The text without invisible characters and odd spaces, and each character's offset in the original.

    >>> visible("c\\u2063at\\u3164s")
    ('cat s', array([0, 2, 3, 4, 5]))
    """
    is_kept = np.ones(len(text), bool)
    for found in _INVISIBLES.finditer(text):
        is_kept[found.start() : found.end()] = False
    text, offsets = _INVISIBLES.sub("", text), np.flatnonzero(is_kept)
    inside = list(_spaces_inside_words(text))
    bounds = pairwise([-1, *inside, len(text)])
    return _BLANKS.sub(" ", "".join(text[last + 1 : stop] for last, stop in bounds)), np.delete(
        offsets, inside
    )


def _spaces_inside_words(text: str) -> Iterator[int]:
    for run in _NARROWLY_SPACED.finditer(text) if _NARROW.search(text) else ():
        if _is_one_word(run[0].split()):
            yield from (space.start() for space in _NARROW.finditer(text, *run.span()))


def _is_one_word(parts: list[str]) -> bool:
    """Whether the parts are no likelier apart than together, as when one of them is no word at all."""
    from wordfreq import word_frequency

    if len(whole := "".join(parts)) > _LONGEST_WORD:
        return False
    together, *apart = (
        word_frequency(word, "ru" if has_cyrillic(whole) else "en") for word in (whole, *parts)
    )
    return bool(together >= math.prod(apart))


def plain(text: str) -> str:
    """One spelling for texts that read the same: no ligatures, stress marks or look-alike letters.

    >>> plain("ﬁne  пла\\u0301мя, ёжий")
    'fine пламя, ёжий'
    """
    text = _DIVIDED_WORD.sub("", visible(text)[0])
    if not text.isascii():
        text = unicodedata.normalize("NFC", _MARKS.sub(r"\1\2", unicodedata.normalize("NFKD", text)))
    return in_one_alphabet(" ".join(text.split()))


def unicode_tricks(text: str) -> tuple[str, ...]:
    """A short sentence for each kind of disguise that the text has more of than chance would give.

    >>> unicode_tricks("Th\\u2063e ol\\u2063d tr\\u2063am")
    ('Has invisible characters in or between words (3 places).',)
    """
    text = unicodedata.normalize("NFC", text)
    words = Counter(WORD.findall(visible(text)[0]))
    counts = {
        name: (len(regex.findall(f"(?V1){pattern}", text)), share)
        for name, (pattern, share) in _TRICKS.items()
    }
    disguised = sum(
        count for word, count in words.items() if may_hold_lookalikes(word) and is_disguised(word)
    )
    counts[Message("words with look-alikes in place of letters")] = disguised, _LEAST_SHARE_DISGUISED
    return tuple(
        Plural("Has {trick} ({count:,} place).", "Has {trick} ({count:,} places).", count=count, trick=name)
        for name, (count, share) in counts.items()
        if count >= max(_FEWEST_PLACES, share * words.total())
    )
