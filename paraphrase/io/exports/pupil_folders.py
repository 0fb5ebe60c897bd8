"""Which folders are one pupil's each.

To take a class for one pupil would hide every copy in it, so a folder needs evidence to count as one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from paraphrase.io.exports.names import (
    folder_name,
    is_group_name,
    is_personal,
    is_surely_group_name,
    names_version,
    title_of,
    words_of,
)

_MOST_FILES, _MOST_UNRELATED_FILES = 12, 4
# So many folders that all bear people's names are not teachers' or set books'.
_FOLDERS_OF_A_CLASS = 5
# So many that are plainly pupils' vouch for the odd ones beside them.
_FOLDERS_THAT_VOUCH, _SHARE_THAT_VOUCHES = 3, 0.6


def pupil_folders(paths: Sequence[PurePath], root: PurePath) -> Iterator[PurePath]:
    """Those under `root`, at any depth."""
    inside: defaultdict[PurePath, list[PurePath]] = defaultdict(list)
    for path in paths:
        if path.parent != root:
            inside[root / path.parts[len(root.parts)]].append(path)
    pupils = _pupils_among([_Folder(folder, files) for folder, files in inside.items()])
    for folder, files in inside.items():
        yield from [folder] if folder in pupils else pupil_folders(files, folder)


class _Folder:
    """Its `titles` are what its files' names add to its own: the work's title, or another person."""

    def __init__(self, path: PurePath, files: list[PurePath]) -> None:
        name = folder_name(path)
        self.path, self.is_personal, self.is_odd = path, is_personal(name), is_group_name(name)
        stems = {str(file.relative_to(path).with_suffix("")) for file in files}
        others = {stem for stem in stems if not names_version(stem)}
        self.titles = {title_of(stem, name) for stem in stems} - {""}
        is_numbered = len({tuple(words_of(stem)) for stem in others}) < len(others)
        self.is_mixed = is_numbered or len({title.lower() for title in self.titles}) > 1
        self.has_versions = len(files) > 1 and not self.is_mixed and (others != stems or len(stems) == 1)
        self.may_name_others = any(map(is_personal, self.titles))
        self.is_possible = (
            len(files) <= _MOST_FILES
            and not is_surely_group_name(name)
            and (
                not self.is_mixed
                or (self.is_personal and not self.is_odd and len(stems) <= _MOST_UNRELATED_FILES)
            )
        )

    @property
    def is_doubtful(self) -> bool:
        return self.is_odd or (self.is_mixed and self.may_name_others)

    @property
    def looks_like_a_pupils(self) -> bool:
        return self.has_versions or (not self.is_mixed and (self.is_personal or not self.titles))

    @property
    def vouches(self) -> bool:
        return self.has_versions or (
            self.looks_like_a_pupils and not self.is_odd and not self.may_name_others
        )


def _pupils_among(siblings: list[_Folder]) -> set[PurePath]:
    """One with a draft in it speaks for itself. The others count where most are alike."""
    possible = [folder for folder in siblings if folder.is_possible]
    if sum(one.vouches for one in possible) >= max(_FOLDERS_THAT_VOUCH, _SHARE_THAT_VOUCHES * len(siblings)):
        return {folder.path for folder in possible}
    possible = [folder for folder in possible if not folder.is_doubtful]
    likely = sum(folder.looks_like_a_pupils for folder in possible)
    named = sum(folder.is_personal for folder in possible)
    is_a_class = likely >= max(2, len(siblings) / 2) or named >= max(_FOLDERS_OF_A_CLASS, 0.8 * len(siblings))
    return {folder.path for folder in possible if is_a_class or folder.has_versions}
