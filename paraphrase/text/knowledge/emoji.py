"""Emoji and emoticons, and the mood that they show."""

import unicodedata
from functools import cache
from typing import Any

# Words of the characters' Unicode names. The unhappy ones are tried first, as in "broken heart".
_UNHAPPY = """angry pouting crying frowning disappointed down sad worried weary tired fearful fear confounded
    persevering unamused rolling_eyes nauseated vomiting broken poo cross_mark no_entry anguished pensive
    confused expressionless sweat symbols skull middle_finger triumph grimacing"""
_HAPPY = """smiling smile grinning joy laughing heart hearts thumbs_up ok clapping party partying kiss
    kissing check hugging folded winking relieved sparkles hundred celebration savouring star fire biceps"""


@cache
def _pattern() -> Any:
    import regex

    flag, pictograph = r"\p{Regional_Indicator}{2}", r"(?![©®™‼⁉])\p{Extended_Pictographic}"
    return regex.compile(rf"{flag}|{pictograph}|(?<![\w(])[:;=]-?[()D](?!\w)")


def emoji_in(text: str) -> list[str]:
    """Each one once, without skin tones.

    >>> emoji_in("Nice 👍🏽👍 :) (see: a)")
    ['👍', ':)']
    """
    if text.isascii() and "(" not in text and ")" not in text and ":D" not in text:
        return []
    return list(dict.fromkeys(found.replace("-", "") for found in _pattern().findall(text)))


def own_emoji(pair: tuple[str, str]) -> tuple[list[str], list[str]]:
    """Each text's emoji that the other lacks."""
    first, second = map(emoji_in, pair)
    return [one for one in first if one not in second], [one for one in second if one not in first]


def with_like_emoji_unified(pair: tuple[str, str]) -> tuple[str, str]:
    """Beside words, two emoji of one mood say the same, so the second text gets the first one's.

    >>> with_like_emoji_unified(("Late 😡", "Delayed 😠")), with_like_emoji_unified(("🙂", "👍"))
    (('Late 😡', 'Delayed 😡'), ('🙂', '👍'))
    """
    ours, theirs = own_emoji(pair)
    if not ours or not theirs or set(map(mood_of, ours + theirs)) not in ({1}, {-1}):
        return pair
    if not all(any(map(str.isalnum, _pattern().sub("", text))) for text in pair):
        return pair
    return pair[0], _pattern().sub(
        lambda found: ours[0] if found[0].replace("-", "") in theirs else found[0], pair[1]
    )


def mood_of(emoji: str) -> int:
    """1 for a happy or approving one, -1 for the opposite, and 0 for a thing or a flag.

    >>> [mood_of(emoji) for emoji in ("👍", "👎", "😡", ":(", "🍕")]
    [1, -1, -1, -1, 0]
    """
    if emoji.isascii():
        return -1 if emoji.endswith("(") else 1
    name = f" {unicodedata.name(emoji[0], '').lower().replace('-', ' ')} "
    is_smiling = " smiling " in name
    for mood, words in ((-1, "" if is_smiling else _UNHAPPY), (1, _HAPPY)):
        if any(f" {word.replace('_', ' ')} " in name for word in words.split()):
            return mood
    return 0
