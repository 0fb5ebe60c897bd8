"""Which folders are one pupil's each.

To take a class for one pupil would hide every copy in it, so a folder needs evidence to count as one.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath

_WORD = re.compile(r"[^\W\d_]+")
_VERSION = re.compile(
    r"draft|rough|final|version|v|ver|rev|revised|revision|corrected|edited|resubmission|attempt|outline|part"
    r"|appendix|chernovik|itog|чернов\w+|чистов\w+|итог\w*|финал\w*|окончат\w+|верси\w+|испр\w*|доработ\w+"
    r"|правк\w+|попытка|часть|приложени\w+"
)
_WORK = re.compile(
    rf"{_VERSION.pattern}|(?:essay|draft|final|paper|report|text|work|answer|note|doc|document|assignment|task"
    r"|submission|reference|source)s?|homework|hw|thesis|bibliography|cover|title|page|copy|my|first|second|last"
    r"|new|old|esse|sochinenie|сочинени\w+|эссе|реферат\w*|доклад\w*|работ\w+|курсов\w+|отч[её]т\w*|текст\w*"
    r"|ответ\w*|документ\w*|задани\w+|дз|план|титул\w*|лист|список|литератур\w+|источник\w*|копия|мо[йяеё]"
)
_GROUP = re.compile(
    r"class(?:es)?|grade|year|form|period|group|section|block|set|team|cohort|club|course|term|semester|week|unit"
    r"|lesson|module|topic|room|school|spring|summer|autumn|fall|winter|morning|evening|\w{3,6}day|late|archive"
    r"|mrs?|ms|miss|dr|prof|teacher|students|pupils|english|history|literature|science|biology|klass|gruppa"
    r"|класс\w*|групп\w*|подгрупп\w*|курс\w?|год\w?|поток|четверть|семестр|полугодие|урок\w*|тема|вариант|школа"
    r"|весна|лето|осень|зима|архив|учитель\w*|ученики|студенты|русский|история|биология"
)
_NUMBERED_PUPIL = re.compile(
    r"(?:pupil|student|user|ученик|ученица|студент(?:ка)?)[\W_]*\d+|[a-z]{1,2}(?!(?:19|20)\d\d$)\d{4,}",
    re.IGNORECASE,
)
_SURNAME = re.compile(r"\w{2,}(?:(?:[оеё]в|[иы]н|[oe]v)[аa]?|[сц]к(?:ий|ая)|енко|[чщ]ук|sk(?:y|iy|aya)|enko)")
_MOST_FILES, _MOST_UNRELATED_FILES = 12, 4
# So many folders that all bear people's names are not teachers' or set books'.
_FOLDERS_OF_A_CLASS = 5


def pupil_folders(paths: Sequence[PurePath], root: PurePath) -> Iterator[PurePath]:
    """Those under `root`, at any depth."""
    inside: defaultdict[PurePath, list[PurePath]] = defaultdict(list)
    for path in paths:
        if path.parent != root:
            inside[root / path.parts[len(root.parts)]].append(path)
    pupils = _pupils_among([_Folder(folder, files) for folder, files in inside.items()])
    for folder, files in inside.items():
        yield from [folder] if folder in pupils else pupil_folders(files, folder)


def folder_name(folder: PurePath) -> str:
    return folder.stem if folder.suffix.lower() == ".zip" else folder.name


def is_group_name(name: str) -> bool:
    """Whether it names a class, a year or a kind of work.

    >>> [is_group_name(name) for name in ("9Б", "2025", "Year 3", "drafts", "Иванов 9Б", "ann", "pupil-7")]
    [True, True, True, True, False, False, False]
    """
    words = _words(name)
    if any(_GROUP.fullmatch(word) or (len(word) > 2 and _WORK.fullmatch(word)) for word in words):
        return True
    return not _is_personal(name) and (any(map(str.isdigit, name)) or all(len(word) < 3 for word in words))


def _is_personal(name: str) -> bool:
    words = _WORD.findall(name)
    is_full_name = sum(word.istitle() and len(word) > 1 for word in words) >= max(2, len(words) - 2)
    return bool(is_full_name or _NUMBERED_PUPIL.fullmatch(name) or any(map(_SURNAME.fullmatch, _words(name))))


def _words(name: str) -> list[str]:
    return _WORD.findall(name.lower())


class _Folder:
    def __init__(self, path: PurePath, files: list[PurePath]) -> None:
        name = folder_name(path)
        self.path, self.is_personal = path, _is_personal(name)
        self.may_be_a_pupils = len(files) <= _MOST_FILES and not is_group_name(name)
        stems = {str(file.relative_to(path).with_suffix("")) for file in files}
        versions = {stem for stem in stems if any(map(_VERSION.fullmatch, _words(stem)))}
        # What a file's name says besides the kind of work and the folder's name: a title, or another person.
        own = set(_words(name))
        self.titles = {
            " ".join(
                word
                for word in _WORD.findall(stem)
                if word.lower() not in own and not _WORK.fullmatch(word.lower())
            )
            for stem in stems
        } - {""}
        is_numbered = len({tuple(_words(stem)) for stem in stems - versions}) < len(stems - versions)
        self.is_mixed = is_numbered or len({title.lower() for title in self.titles}) > 1
        self.has_versions = len(files) > 1 and not self.is_mixed and (bool(versions) or len(stems) == 1)
        self.may_be_a_pupils &= not self.is_mixed or (
            self.is_personal
            and len(stems) <= _MOST_UNRELATED_FILES
            and not any(map(_is_personal, self.titles))
        )

    @property
    def looks_like_a_pupils(self) -> bool:
        return self.has_versions or (not self.is_mixed and (self.is_personal or not self.titles))


def _pupils_among(siblings: list[_Folder]) -> set[PurePath]:
    """One with a draft in it speaks for itself. The others count where most are alike."""
    possible = [folder for folder in siblings if folder.may_be_a_pupils]
    likely = sum(folder.looks_like_a_pupils for folder in possible)
    named = sum(folder.is_personal for folder in possible)
    is_a_class = likely >= max(2, len(siblings) / 2) or named >= max(_FOLDERS_OF_A_CLASS, 0.8 * len(siblings))
    return {folder.path for folder in possible if is_a_class or folder.has_versions}
