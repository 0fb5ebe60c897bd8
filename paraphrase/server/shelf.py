"""The collections that the server was started with, and those made through it. Requests know them by name."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from threading import Lock

from paraphrase.errors import about_file, file_error
from paraphrase.messages import Message
from paraphrase.search import Collection
from paraphrase.search.store.database import is_collection
from paraphrase.search.store.entries import Kind
from paraphrase.server.http.faults import Refusal
from paraphrase.server.jobs.task import ModelChoice


def open_by_name(folder: Path, model: ModelChoice, create: bool = False) -> Collection:
    """Reports and messages must not show where a collection lies."""
    return Collection(
        folder, name=folder.name, model=model.name, translators=model.translators, create=create
    )


class Shelf(dict[str, Collection]):
    """New collections go into the folder `made`."""

    def __init__(self, folders: Sequence[Path], made: Path, model: ModelChoice) -> None:
        self.folders: dict[str, Path] = {}
        self._made, self._model, self._lock = made.resolve(), model, Lock()
        for given in [*folders, *sorted(filter(is_collection, made.glob("*")))]:
            folder = given.resolve()
            if self.folders.setdefault(folder.name, folder) != folder:
                cause = Message(
                    "another collection is also named {name}; rename one folder", name=folder.name
                )
                raise file_error(given, cause)
            Collection(folder)  # Whoever starts the server is told of a fault by the whole path.
            self[folder.name] = open_by_name(folder, model)

    def named(self, name: str, field: str = "name") -> Collection:
        if name not in self:
            message = Message("no such collection; the server has: {names}", names=", ".join(self) or "—")
            raise Refusal(404, message, field)
        return self[name]

    def folder_for(self, kind: Kind, name: str, field: str) -> Path:
        if self.named(name, field).kind in (kind, None):
            return self.folders[name]
        if kind == "documents":
            cause = Message("this collection holds texts; documents need one of their own")
        else:
            cause = Message("this collection holds documents; texts need one of their own")
        raise Refusal(422, about_file(name, cause), field)

    def was_made_here(self, name: str) -> bool:
        return self.folders[name].parent == self._made

    def make(self, name: str) -> None:
        """The name becomes a folder's, so it may have nothing that leads to another folder."""
        if name != name.strip() or not all(letter.isalnum() or letter in " -_" for letter in name):
            raise Refusal(
                422, Message("a collection's name may have letters, digits, spaces and hyphens"), "name"
            )
        with self._lock:
            if name.casefold() in map(str.casefold, self):
                raise Refusal(409, Message("there is a collection named {name} already", name=name), "name")
            self._made.mkdir(0o700, exist_ok=True)
            collection = open_by_name(self._made / name, self._model, create=True)
            self.folders[name], self[name] = self._made / name, collection

    def delete(self, name: str) -> None:
        with self._lock:
            self.named(name)
            if not self.was_made_here(name):
                raise Refusal(
                    409,
                    Message("the server was started with this collection, so it can only be emptied"),
                    "name",
                )
            del self[name]
            shutil.rmtree(self.folders.pop(name))
