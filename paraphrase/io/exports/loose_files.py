"""Files that lie in no pupil's folder: which are versions of one work, and which make up a class."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import PurePath

from paraphrase.io.exports.course_systems import Owner
from paraphrase.io.exports.names import (
    folder_name,
    is_class_name,
    is_group_name,
    is_personal,
    names_essay,
    title_of,
    without_version,
)

_FEWEST_CLASSMATES = 3


def owners_of_versions(paths: Iterable[PurePath]) -> dict[PurePath, Owner]:
    """For files such as "Ann Lee draft.docx", "Ann Lee.pdf" and "drafts/Ann Lee.docx".

    Two pupils may well give their work one title, so most of the names around must be people's.
    """
    places: defaultdict[PurePath, defaultdict[str, list[PurePath]]] = defaultdict(lambda: defaultdict(list))
    for path in paths:
        place = path.parent if without_version(path.parent.name) else path.parent.parent
        places[place][without_version(path.stem)].append(path)
    return {path: owner for place, named in places.items() for path, owner in _versions(place, named)}


def _versions(place: PurePath, named: dict[str, list[PurePath]]) -> Iterator[tuple[PurePath, Owner]]:
    people = {name for name in named if is_personal(title_of(name))}
    several = {name for name, paths in named.items() if len(paths) > 1 and not is_group_name(title_of(name))}
    # Where most names come in versions, they are the writers' even if they do not look it.
    for names, share in ((people, 2 / 3), (several, 1 / 2)):
        if len(names) >= max(2, share * len(named)):
            yield from ((path, Owner(name, "", place)) for name in names & several for path in named[name])


def is_a_class(folder: PurePath, names: Collection[str], holds_checked: bool) -> bool:
    """Whether sources with these names are pupils' work. Critics' articles bear people's names too.

    >>> [is_a_class(PurePath(name), ["Иванов", "Петрова", "Ким"], False) for name in ("9Б", "критика")]
    [True, False]
    """
    signs = _are_mostly_pupils(names) + holds_checked + is_class_name(folder_name(folder))
    return len(names) >= _FEWEST_CLASSMATES and signs > 1


def may_name_pupils(folder: PurePath, names: Collection[str]) -> set[str]:
    """Those of a folder's files that another pupil should not see named, even if it is no class.

    >>> may_name_pupils(PurePath("архив"), ["Петрова.docx", "пчёлы.txt", "трамваи.txt"])
    {'Петрова.docx'}
    """
    stems = {name: name.removesuffix(PurePath(name).suffix) for name in names}
    if (
        is_class_name(title := folder_name(folder))
        or names_essay(title)
        or _are_mostly_pupils(stems.values())
    ):
        return set(names)
    return {name for name, stem in stems.items() if any(map(_is_a_pupils, PurePath(stem).parts))}


def _are_mostly_pupils(names: Collection[str]) -> bool:
    return 2 * sum(map(_is_a_pupils, names)) > len(names)


def _is_a_pupils(name: str) -> bool:
    return is_personal(name) or names_essay(name)
