"""The marks that point from a text to its notes and references."""

import re

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# [1], [2, с. 15], [^3], [a], [note 4], [citation needed], with Wikipedia's ":23" for a page.
_BRACKETED = r"""\[(?:[^\[\]\n]{0,40}\d[^\[\]\n]{0,20}|\^\w{1,30}|[a-zа-я]{1,2}
    |[a-zа-яё\ ]{0,40}(?:needed|источник\w*|уточнить|\?))\](?::\s?\d{1,4}(?:[–-]\d{1,4})?)?"""
_SUPERSCRIPT = rf"⁽?[{_RAISED}]{{1,3}}(?:[,⁻–-][{_RAISED}]{{1,3}}){{0,9}}⁾?"
_END = r"""(?:(?<=[.!?…])|(?<=[.!?…]["”»’')]))"""
# What is a mark only at the end of a sentence: a number that lost its raising, or a dagger.
_CLOSING = r"""(?:(?<=[^\W\d_]{3}.)|(?<=["”»’)].)|(?<=["”»’]))
    (?:\d{1,3}(?:[,–-]\d{1,3}){0,9}|\(\d{1,3}\)|[*†‡]{1,3})(?=\s+\W{0,2}[A-ZА-ЯЁ]|\s*\Z)"""

# A raised digit after a letter or two is a power, as in m².
NOTE_MARK = re.compile(
    rf"""{_BRACKETED}|(?:(?<=[^\W\d]{{3}})|(?<=[.,;:!?…"”»’])){_SUPERSCRIPT}|{_END}{_CLOSING}""", re.VERBOSE
)
AUTHOR_AND_YEAR = re.compile(r"\([^\W\d][^()]{1,60}\d{4}[^()]{0,20}\)")
_MARK_WITH_ITS_SPACE = re.compile(rf"\ ?(?:{NOTE_MARK.pattern})", re.VERBOSE)
# A run of marks and citations after a full stop or its like.
CLOSING_MARKS = re.compile(
    rf"{_END}(?:\ ?(?:{NOTE_MARK.pattern}|{AUTHOR_AND_YEAR.pattern}))++(?![.,;:])", re.VERBOSE
)


def without_note_marks(text: str) -> str:
    """
    >>> without_note_marks("It covers 5 m² [2], or so they say.¹")
    'It covers 5 m², or so they say.'
    """
    return _MARK_WITH_ITS_SPACE.sub("", text)
