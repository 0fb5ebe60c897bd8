"""The ways in which a writer says whose a quotation is."""

import re

from paraphrase.text.knowledge.stopwords import STOP_WORDS
from paraphrase.text.morphology import analyser
from paraphrase.text.note_marks import AUTHOR_AND_YEAR, NOTE_MARK

_NAME = r"[A-ZА-ЯЁ][\w’'.-]*+"
# (Kerr 23), (Kerr), (p. 4), (предложение 12), or an address.
_PLACE = rf"""\(\s*+(?:{_NAME}(?:,?\ (?:{_NAME}|and|et\ al\.|и)){{0,4}}[,:\ ]*+)?
    (?:(?i:pp?|pg|page|par\w*|lines?|ch\w*|с|стр|гл\w*|предл\w*)\.?\ ?)?[\d,–\ -]{{0,12}}(?<!\()\)
    |https?://\S++"""
_REFERENCE = rf"{NOTE_MARK.pattern}|{AUTHOR_AND_YEAR.pattern}|{_PLACE}"
_ANY_REFERENCE, _LAST_REFERENCE = (
    re.compile(f"(?:{_REFERENCE}){end}", re.VERBOSE) for end in ("", r"\W*+\Z")
)
_SAYING = re.compile(
    r"""(?ix) :\s*+… | \b(?:according|words|view|opinion|quot\w+|says?|said|writ\w+|wrote|puts?
    |tells?|told|found|(?:stat|not|argu|observ|describ|conclud|declar|believ|defin|emphasi[sz])(?:es?|ed|ing)
    |(?:claim|explain|remark|report|suggest|point|call|add|warn|insist|recall|mention|assert|show|ask)(?:s|ed|ing)?
    |слов\w*|мнени\w+|согласно|цит\w+|стро[кч]\w*|выражени\w+|пиш[еу]т|(?:на)?пис[аы]\w+|говор\w+|сказа\w+
    |(?:отме|заме)[чт]\w+|утвержда\w+|счита\w+|указ[аы]\w+|подч[её]рк\w+|опис\w+|вспомина\w+|заяв\w+|наз[ыв]\w+
    |определ\w+|полага\w+|призна\w+|восклица\w+|рассужда\w+|объясня\w+)\b"""
)
# A pupil's credit is often no more than "the text says" or "in paragraph 2".
_SOURCE = re.compile(
    r"""(?ix)\b(?:(?:author|writer|poet|narrator|text|article|passage|book|guide|story|poem|novel|source|report
    |study|paragraph|chapter|dictionary|excerpt|reading|document|researcher)s?|(?:автор|писател|поэт(?!ому)|драматург|публицист|рассказчи
    |исследовател|историк|критик|текст|стать[еяи]|книг|стихотворени|поэм|роман(?!ти|с)|повест|произведени|песн|пьес|словар|абзац)\w*)\b"""
)
# Only a text is spoken of so, whatever its author is called and however that is spelt.
_WRITTEN = re.compile(
    r"""(?ix)\b(?:(?<!\bI\ )(?<!\bwe\ )(?:writes|wrote|(?:stat(?:es|ed)|implies)(?:\ that)?(?=[\ ,:]*…))
    |it\ (?:\w+\ )?(?:says|said|reads)|according\ to|(?:this|the|that|a)\ quot(?:e|ation)|пишет
    |(?<!\bя\ )писала?|написано|сказано|говорится|цитат\w+|эпиграф\w*|стро(?:ки|ках|ками|чк\w+))\b"""
)
_CAPITALISED = re.compile(r"[A-ZА-ЯЁ][^\W\d_]+")
_FIRST_WORD = re.compile(r"\W*+(\w++)[\s,]*+(\w*+)")
_NOT_NAMES = STOP_WORDS | {
    "people",
    "many",
    "everyone",
    "someone",
    "люди",
    "многие",
    "все",
    "некоторые",
    "можно",
}
_SIGNATURE = re.compile(
    rf"[ \t.]*+(?:\s*+[—–(-]+\ ?{_NAME}(?:\ {_NAME}){{0,3}}(?:,[^\n.]{{1,60}})?"
    rf"|\s*+(?:[A-ZА-ЯЁ]\.\ ?){{1,2}}{_NAME})[). \t\r]*+(?:\n|\Z)"
    # A bracket with a name or a number, or a verb and a name, may be anywhere in a line.
    r"|[\s.]*+\(\s*+(?:[A-ZА-ЯЁ]|[^()\n]{0,30}\d)[^()\n]{0,80}\)"
    rf"|[\s,—–-]*+[a-zа-яё]{{4,}}+(?:\ {_NAME}){{1,3}}(?<=\.)"
)


def has_reference(text: str) -> bool:
    """
    >>> [has_reference(text) for text in ("(Kerr 23).", "[5, с. 112]:", "(p. 4)", "(so to speak)")]
    [True, True, True, False]
    """
    return _ANY_REFERENCE.search(text) is not None


def ends_with_reference(text: str) -> bool:
    """If the text has marks all through, as Wikipedia's does, they were copied along with it."""
    return _LAST_REFERENCE.search(text[-200:]) is not None and len(NOTE_MARK.findall(text)) < 2


def speaks_of_a_text(words: str) -> bool:
    return bool(_SOURCE.search(words) or _WRITTEN.search(words))


def names_author(frame: str) -> bool:
    """Whether the words around a quotation, which stands as "…", say that someone in particular said it.

    >>> [names_author(frame) for frame in ("Kerr says, …", "По словам Блока, …", "As we say, …", "In Rome …")]
    [True, True, False, False]
    """
    if speaks_of_a_text(frame):
        return True
    if not _SAYING.search(frame) or not (first := _FIRST_WORD.match(frame)):
        return False
    # Any first word has a capital, so it is a name only just before the verb, or by the dictionary.
    is_name = _SAYING.fullmatch(first[2]) or {"Name", "Surn"} & analyser().parse(first[1])[0].tag.grammemes
    names = _CAPITALISED.findall(frame, first.start(1) if is_name else first.end(1))
    return any(name.lower() not in _NOT_NAMES for name in names)


def is_signature(following: str) -> bool:
    """Whether the text opens with little but a name, as under an epigraph.

    >>> is_signature("\\nА. С. Пушкин\\n"), is_signature(" — Mark Twain"), is_signature("\\nMy Summer")
    (True, True, False)
    """
    return _SIGNATURE.match(following) is not None
