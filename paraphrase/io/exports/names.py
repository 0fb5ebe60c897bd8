"""What the name of a file or a folder says: a person, a class, a kind of work, a version."""

import re
from pathlib import PurePath

_WORD = re.compile(r"[^\W\d_]+")
_VERSION = re.compile(
    r"(?:draft|final|version|revision)s?|rough|v|ver|rev|revised|corrected|edited|resubmission|attempt|outline"
    r"|part|appendix|chernovik|chistovik|itog|(?:чернов|чистов)(?:ик\w*|ой|ая)|итог\w*|финал\w*|окончат\w+"
    r"|верси[яи]|испр\w*|доработ\w+|правк\w+|попытка|часть|приложени\w+"
)
_ESSAY = re.compile(r"essays?|homework|hw|esse|sochinenie|сочинени\w+|эссе|реферат\w*|доклад\w*|дз")
_WORK = re.compile(
    rf"{_VERSION.pattern}|{_ESSAY.pattern}|(?:paper|report|text|work|answer|note|doc|document|assignment|task"
    r"|submission|reference|source)s?|thesis|bibliography|cover|title|page|copy|my|first|second|last|new|old"
    r"|работ[аы]|курсов(?:ая|ые|ик)|отч[её]т\w*|текст\w*|ответ\w*|документ\w*|задани\w+|план|титул\w*|лист"
    r"|список|литератур\w+|источник\w*|копия|мо[йяеё]"
)
_CLASS = re.compile(
    r"class(?:es)?|grade|year|form|period|group|section|cohort|students|pupils|submissions|essays|klass|gruppa"
    r"|класс[аы]?|(?:под)?групп[аы]|курс[аы]?|поток|ученики|студенты|сочинения"
)
_CLASS_NUMBER = re.compile(r"(?<![^\W_])(?:\d{1,2}[ «\"-]{0,2}[^\W\d_]|20\d\d)(?![^\W_])")
_GROUP = re.compile(
    rf"{_CLASS.pattern}|block|set|team|club|course|term|semester|week|unit|lesson|module|topic|room|school"
    r"|spring|summer|autumn|fall|winter|morning|evening|\w{3,6}day|late|archive|mrs?|ms|miss|dr|prof|teacher"
    r"|english|history|literature|science|biology|год\w?|четверть|семестр|полугодие|урок[иа]?|тема|вариант"
    r"|школа|весна|лето|осень|зима|архив|учитель\w*|русский|история|биология"
)
_NUMBERED_PUPIL = re.compile(
    r"(?:pupil|student|user|ученик|ученица|студент(?:ка)?)[\W_]*\d+|[a-z]{1,2}(?!(?:19|20)\d\d$)\d{4,}",
    re.IGNORECASE,
)
_SURNAME = re.compile(r"\w{2,}(?:(?:[оеё]в|[иы]н|[oe]v)[аa]?|[сц]к(?:ий|ая)|енко|[чщ]ук|sk(?:y|iy|aya)|enko)")
_VERSION_MARK = re.compile(rf"(?i)(?<![^\W\d_])(?:{_VERSION.pattern})(?![^\W\d_])(?:[ _.-]?\d\b)?")


def folder_name(folder: PurePath) -> str:
    return folder.stem if folder.suffix.lower() == ".zip" else folder.name


def words_of(name: str) -> list[str]:
    return _WORD.findall(name.lower())


def title_of(name: str, but: str = "") -> str:
    """What it says besides the kind of work and the words of `but`.

    >>> title_of("Lee_Ann essay on Mars (final)", "Ann Lee")
    'on Mars'
    """
    known = words_of(but)
    words = _WORD.findall(name)
    return " ".join(word for word in words if word.lower() not in known and not _WORK.fullmatch(word.lower()))


def without_version(name: str) -> str:
    """
    >>> without_version("pupil-7_draft 2"), without_version("Чернова (черновик)")
    ('pupil-7', 'Чернова')
    """
    return " ".join(_VERSION_MARK.sub("", name).replace("()", "").strip(" _.,-–—").split())


def names_version(name: str) -> bool:
    return _VERSION_MARK.search(name) is not None


def names_essay(name: str) -> bool:
    return any(map(_ESSAY.fullmatch, words_of(name)))


def is_personal(name: str) -> bool:
    words = _WORD.findall(name)
    is_full_name = sum(word.istitle() and len(word) > 1 for word in words) >= max(2, len(words) - 2)
    has_surname = any(map(_SURNAME.fullmatch, words_of(name)))
    return bool(is_full_name or has_surname or _NUMBERED_PUPIL.fullmatch(name))


def is_class_name(name: str) -> bool:
    """
    >>> [is_class_name(name) for name in ("9 «Б»", "2025", "Period One", "Иванов 9Б", "sources", "17")]
    [True, True, True, False, False, False]
    """
    is_numbered = _CLASS_NUMBER.search(name) and not is_personal(name)
    return bool(is_numbered or any(map(_CLASS.fullmatch, words_of(name))))


def is_group_name(name: str) -> bool:
    """Whether it may name a class, a year or a kind of work.

    >>> [is_group_name(name) for name in ("9Б", "2025", "Year 3", "drafts", "Иванов 9Б", "ann", "pupil-7")]
    [True, True, True, True, False, False, False]
    """
    words = words_of(name)
    if any(map(_is_group_word, words)):
        return True
    return not is_personal(name) and (any(map(str.isdigit, name)) or all(len(word) < 3 for word in words))


def is_surely_group_name(name: str) -> bool:
    """Whether no pupil could bear it, as one may "Summer Jones", "03 Kim" or "jlee2"."""
    words = words_of(name)
    return is_class_name(name) or (bool(words) and all(map(_is_group_word, words)))


def _is_group_word(word: str) -> bool:
    return bool(_GROUP.fullmatch(word) or (len(word) > 2 and _WORK.fullmatch(word)))
