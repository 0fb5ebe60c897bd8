"""Who wrote each file, as far as the files' names tell."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from pathlib import Path, PurePath
from typing import Literal, NamedTuple, TypeVar, get_args

from paraphrase.errors import ParaphraseError
from paraphrase.io.exports.course_systems import Owner, owners_in_exports
from paraphrase.io.exports.files import common_start
from paraphrase.io.exports.loose_files import owners_of_versions
from paraphrase.io.exports.names import folder_name, is_group_name, is_personal, without_version
from paraphrase.io.exports.pupil_folders import pupil_folders
from paraphrase.messages import Message, Plural, joined

WriterIs = Literal["auto", "file", "folder"]
_Key = TypeVar("_Key", bound=Hashable)


class Writer(NamedTuple):
    """`name` is distinct among the writers. `known_as` would be theirs in another export too, or is empty.

    `place` is the folder of their class, if their own folder told who they are.
    """

    name: str
    known_as: str = ""
    place: PurePath | None = None


def writers_of(
    files: Sequence[str], writer_is: WriterIs = "auto", full_names: Mapping[str, str] | None = None
) -> tuple[dict[str, Writer], Message]:
    """Also what was assumed. `full_names` are those that some of the files give for their own writers.

    >>> found, _ = writers_of(["9A/Ann Lee/draft.txt", "9A/Ann Lee/final.txt", "9A/bob.txt"])
    >>> [writer.name for writer in found.values()]
    ['Ann Lee', 'Ann Lee', 'bob']
    """
    if writer_is not in get_args(WriterIs):
        cause = Message(
            'expected "auto", "file" or "folder", got "{value}"', setting="writer_is", value=writer_is
        )
        raise ParaphraseError(cause)
    paths = {file: PurePath(os.path.normpath(Path(file).absolute())) for file in files}
    root = PurePath(*common_start(path.parent.parts for path in paths.values()))
    owners, systems = owners_in_exports(list(paths.values())) if writer_is != "file" else ({}, [])
    told = {
        owners[paths[file]]: name for file, name in (full_names or {}).items() if paths.get(file) in owners
    }
    owners = {path: owner._replace(name=told.get(owner) or owner.name) for path, owner in owners.items()}
    folders = _folders([path for path in paths.values() if path not in owners], root, writer_is)
    owners |= {path: Owner(folder_name(folder), "", folder.parent) for path, folder in folders.items()}
    same = _across_exports(list(dict.fromkeys(owners.values())))
    versions = owners_of_versions(
        path for path in paths.values() if path not in owners and writer_is == "auto"
    )
    owners |= versions
    same |= {owner: owner for owner in versions.values() if owner not in same}
    loose = [file for file, path in paths.items() if path not in owners]
    names = distinct_names(
        {owner: _names_of(owner) for owner in same.values()}
        | {file: _names_of_file(PurePath(*paths[file].parts[len(root.parts) :])) for file in loose}
    )
    namesakes = Counter((owner.place, owner.name) for owner in same)

    def writer(path: PurePath) -> Writer:
        owner = owners[path]
        # A name that two bear tells neither.
        is_known = (
            namesakes[owner.place, owner.name] == 1 and path not in versions and not _is_numbered(owner)
        )
        return Writer(
            names[same[owner]], owner.name if is_known else "", owner.place if path in folders else None
        )

    writers = {file: writer(path) if path in owners else Writer(names[file]) for file, path in paths.items()}
    return writers, _assumed(systems, len(set(folders.values())), bool(versions), len(loose))


def distinct_names(choices: Mapping[_Key, Sequence[str]], taken: Collection[str] = ()) -> dict[_Key, str]:
    """For each, the first of its choices that is no other's, or else the last with a number."""
    wanted = Counter(name for names in (taken, *choices.values()) for name in set(names))
    given, names = Counter(taken), {}
    for key, own in choices.items():
        name = next((name for name in own if wanted[name] == 1), own[-1])
        given[name] += 1
        names[key] = name + f" ({given[name]})" * (given[name] > 1)
    return names


def _folders(paths: list[PurePath], root: PurePath, writer_is: WriterIs) -> dict[PurePath, PurePath]:
    """For each file that lies in a writer's folder, that folder."""
    if writer_is == "auto":
        pupils = set(pupil_folders(paths, root))
        return {path: folder for path in paths for folder in path.parents if folder in pupils}
    if writer_is == "file":
        return {}
    below = {path: path.parents[: len(path.parts) - len(root.parts) - 1] for path in paths}
    if not any(below.values()):
        return dict.fromkeys(paths, root)
    return {
        path: next(
            (folder for folder in reversed(folders) if not is_group_name(folder_name(folder))), folders[0]
        )
        for path, folders in below.items()
        if folders
    }


def _across_exports(owners: list[Owner]) -> dict[Owner, Owner]:
    """Each owner's first appearance. A name in two exports is one pupil only if they are of one class."""
    places: defaultdict[PurePath, list[Owner]] = defaultdict(list)
    for owner in owners:
        places[owner.place].append(owner)
    classes: list[dict[str, Owner]] = []
    first = {}
    for pupils in places.values():
        counts = Counter(owner.name for owner in pupils)
        known = next((one for one in classes if 2 * _shared(one, pupils) > min(len(one), len(counts))), {})
        classes += [known] * (not known)
        for owner in pupils:
            first[owner] = known.setdefault(owner.name, owner) if counts[owner.name] == 1 else owner
    return first


def _shared(known: Mapping[str, Owner], pupils: list[Owner]) -> int:
    """How many names show that these are the known class. A number does so only between drafts and finals."""

    def work(owner: Owner) -> PurePath:
        return owner.place.parent / without_version(folder_name(owner.place))

    namesakes = (owner for owner in pupils if owner.name in known)
    return len({one.name for one in namesakes if not _is_numbered(one) or work(one) == work(known[one.name])})


def _is_numbered(owner: Owner) -> bool:
    """Another class's "pupil-1" is someone else, and so is next year's."""
    return not owner.id and any(map(str.isdigit, owner.name))


def _names_of(owner: Owner) -> list[str]:
    place = folder_name(owner.place)
    details = place, owner.id or f"{folder_name(owner.place.parent)}/{place}"
    return [owner.name, *(f"{owner.name} ({detail})" for detail in details)]


def _names_of_file(path: PurePath) -> list[str]:
    names = [path.stem, str(path).removesuffix(path.suffix), str(path)]
    return names[is_group_name(path.stem) or is_personal(path.parent.name) :]


def _assumed(systems: list[str], folders: int, has_versions: bool, loose: int) -> Message:
    if not systems and not folders and not has_versions:
        return Message("Each file is taken for a different writer's.", setting="writer_is")
    parts: list[Message] = [
        Message("Writers are told from the names that {system} gives to files.", system=system)
        for system in systems
    ]
    if folders:
        parts.append(
            Plural(
                "{count} folder is taken for one writer's.",
                "{count} folders are taken for one writer's each.",
                count=folders,
            )
        )
    if has_versions:
        parts.append(
            Message("Versions under one name, such as a draft and a final, are taken for one writer's.")
        )
    if loose:
        parts.append(Message("Each other file is taken for a different writer's."))
    return Message("{assumed}", setting="writer_is", assumed=joined(tuple(parts), " "))
