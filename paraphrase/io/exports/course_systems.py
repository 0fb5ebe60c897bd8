"""The names that Moodle, Canvas, Blackboard and Brightspace give to pupils' files."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from paraphrase.io.exports.files import common_start


class Owner(NamedTuple):
    """Whose a file is. `place` is the export's folder, and `id` tells namesakes apart within it."""

    name: str
    id: str
    place: PurePath


# Each matches one part of a path. The rest of the path is a pupil's own file, or the inside of their zip.
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]*_?")
CANVAS = re.compile(
    # A quiz joins the id to the name, and anonymous marking leaves the name out.
    r"(?:(?P<name>(?!LATE_)[^\W\d_][\w'’-]{0,80}?)(?:[_-](?i:late))?(?:_|(?=\d+_question_))|LATE_)??"
    r"(?P<id>[1-9]\d+)_(?:(?:question_\d+_)?(?P<upload>[1-9]\d{3,})_(?=.)|(?=(?:text|(?P<link>link))\.html))"
)
BLACKBOARD = re.compile(r"(?!gradebook_)(?P<id>.+_.+?)_[^\W\d_]+_\d{4}(?:-\d\d){5}(?=_|(?P<receipt>\.txt$))")
# The hour after the year tells it from a folder such as "2025-2026 - English - Fall 2026".
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- [^-]*\d{4}[^\d-]+\d\d?\D?\d\d(?!\d)[^-]*(?:- |$)"
)
_YEAR, _MONTH, _DAY = r"(?:19|20)\d\d", "(?:0[1-9]|1[0-2])", r"[0-3]\d"
_DATE = re.compile(
    rf"{_YEAR}(?:{_YEAR}|{_MONTH}(?:{_DAY})?|[1-4]\d)?|(?:{_DAY}{_MONTH}|{_MONTH}{_DAY}){_YEAR}"
)
_DIGITS_OF_A_LONE_ZIP = 7

_Found = Mapping[PurePath, re.Match[str]]


def _moodle(found: _Found, place: PurePath) -> dict[PurePath, Owner]:
    return {path: Owner(part["name"] or part["id"], part["id"], place) for path, part in found.items()}


def _canvas(found: _Found, place: PurePath) -> dict[PurePath, Owner]:
    """People name files so too, as in essay_2025_001_ann, but then the numbers do not follow the names."""
    digits = {len(part["upload"] or "") for path, part in found.items() if path.parent == place}
    found = {
        path: part for path, part in found.items() if path.parent == place or _is_an_upload(part, digits)
    }
    owners = _moodle(found, place)
    users = set(owners.values())
    ids, names = {user.id for user in users}, {user.name for user in users}
    parts = {part.string: part for part in found.values()}.values()
    # Canvas numbers each upload, and has had many of them.
    uploads = [part for part in parts if part["upload"]]
    if (
        len({part["upload"] for part in uploads}) < len(uploads)
        or any(not part["name"] and len(part["upload"]) < 5 for part in uploads)
        or 2 * sum(map(_has_date, parts)) >= len(parts)
    ):
        return {}
    return owners if len(parts) == 1 or (len(names) > 1 and len(ids) == len(users)) else {}


def _is_an_upload(part: re.Match[str], digits_beside: Container[int]) -> bool:
    """For a zip or a folder, which may hold a whole class, as ENG_101_40512_fall does.

    Canvas makes no folders, but a pupil's zip may have been unpacked among their classmates' files.
    """
    digits = len(part["upload"] or "")
    is_long_zip = digits >= _DIGITS_OF_A_LONE_ZIP and part.string.lower().endswith(".zip")
    return bool(digits) and not _has_date(part) and (is_long_zip or digits in digits_beside)


def _has_date(part: re.Match[str]) -> bool:
    return any(_DATE.fullmatch(number or "") for number in part.group("id", "upload"))


def _blackboard(found: _Found, place: PurePath) -> dict[PurePath, Owner]:
    """A name is the assignment's title and the user's name, and either may hold an underscore."""
    title = common_start(part["id"].split("_")[:-1] for part in found.values())
    users = {path: "_".join(part["id"].split("_")[len(title) :]) for path, part in found.items()}
    # Where several assignments lie together, a part with a space is still a title.
    users = {path: re.sub(r".* [^_]*_", "", user) for path, user in users.items()}
    return {path: Owner(user, user, place) for path, user in users.items()}


_SYSTEMS: dict[str, tuple[re.Pattern[str], Callable[[_Found, PurePath], dict[PurePath, Owner]]]] = {
    "Moodle": (_MOODLE, _moodle),
    "Blackboard": (BLACKBOARD, _blackboard),
    "Brightspace": (_BRIGHTSPACE, _moodle),
    "Canvas": (CANVAS, _canvas),
}


def owners_in_exports(paths: Sequence[PurePath]) -> tuple[dict[PurePath, Owner], list[str]]:
    """Also the systems that were recognised."""
    owners: dict[PurePath, Owner] = {}
    systems = []
    for system, (pattern, owners_of) in _SYSTEMS.items():
        places: defaultdict[PurePath, dict[PurePath, re.Match[str]]] = defaultdict(dict)
        for path in (path for path in paths if path not in owners):
            for depth, part in enumerate(path.parts):
                if named := pattern.match(part):
                    places[PurePath(*path.parts[:depth])][path] = named
        known = len(owners)
        # What lies inside a pupil's folder or zip is theirs, whatever its name.
        for place in sorted(places, key=lambda place: len(place.parts)):
            owners |= owners_of(
                {path: part for path, part in places[place].items() if path not in owners}, place
            )
        systems += [system] * (len(owners) > known)
    return owners, systems


def own_file_name(name: str) -> str:
    """The last part of the path, without what a course system put before it.

    >>> own_file_name("9A.zip/leeann_LATE_311_90210_essay.docx")
    'essay.docx'
    """
    last = PurePath(name).name
    added = next(filter(None, (pattern.match(last) for pattern, _ in _SYSTEMS.values())), None)
    rest = last[added.end() :].lstrip("_") if added else last
    return last if rest.startswith(".") or not rest else rest
