"""The names that Moodle, Canvas, Blackboard and Brightspace give to pupils' files."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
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
    r"(?P<id>\d+)_(?:(?:question_\d+_)?(?P<upload>\d{3,})_(?=.)|(?=(?:text|(?P<link>link))\.html))"
)
BLACKBOARD = re.compile(r"(?P<id>.+_.+?)_[^\W\d_]+_\d{4}(?:-\d\d){5}(?=_|(?P<receipt>\.txt$))")
_BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- [^-]*\d{4}[^-]*(?:- |$)")
_DATE = re.compile(r"(?:19|20)\d\d(?:[01]\d[0-3]\d)?")

_Found = Mapping[PurePath, re.Match[str]]


def _moodle(found: _Found, place: PurePath) -> dict[PurePath, Owner]:
    return {path: Owner(part["name"] or part["id"], part["id"], place) for path, part in found.items()}


def _canvas(found: _Found, place: PurePath) -> dict[PurePath, Owner]:
    """People name files so too, as in essay_2025_001_ann, but then the numbers do not follow the names."""
    owners = _moodle(found, place)
    users = set(owners.values())
    ids, names = {user.id for user in users}, {user.name for user in users}
    # Canvas numbers each upload, and has had many of them.
    uploads = {part.string: part for part in found.values() if part["upload"]}.values()
    if len({part["upload"] for part in uploads}) < len(uploads) or any(
        not part["name"] and (len(part["upload"]) < 5 or _DATE.fullmatch(part["id"])) for part in uploads
    ):
        return {}
    is_several = len(names) > 1 and len(ids) == len(users)
    is_one = len({part.string for part in found.values()}) == 1 and not any(map(_DATE.fullmatch, ids))
    return owners if is_several or is_one else {}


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
                    break
        known = len(owners)
        for place, found in places.items():
            owners |= owners_of(found, place)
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
