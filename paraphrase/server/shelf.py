"""The collections that the server was started with. Requests know them only by name."""

from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from platformdirs import user_data_path

from paraphrase.errors import about_file, file_error
from paraphrase.messages import Message
from paraphrase.search import Collection
from paraphrase.server.http.faults import Refusal
from paraphrase.server.jobs.task import ModelChoice


def usual_folder() -> Path:
    return user_data_path("paraphrase") / "essays"


def open_by_name(folder: Path, model: ModelChoice) -> Collection:
    """Reports and messages call a collection what it was opened as, and must not show where it lies."""
    with chdir(folder.parent):
        return Collection(folder.name, model=model.name, translators=model.translators, create=False)


class Shelf(dict[str, Collection]):
    def __init__(self, folders: Sequence[Path], model: ModelChoice) -> None:
        self.folders: dict[str, Path] = {}
        for given in folders:
            folder = given.resolve()
            if self.folders.setdefault(folder.name, folder) != folder:
                raise file_error(
                    given,
                    Message("another collection is also named {name}; rename one folder", name=folder.name),
                )
        for name, folder in self.folders.items():
            Collection(folder)
            self[name] = open_by_name(folder, model)

    def named(self, name: str, field: str = "name") -> Collection:
        if name not in self:
            raise Refusal(
                404,
                Message("no such collection; the server has: {names}", names=", ".join(self) or "—"),
                field,
            )
        return self[name]

    def folder_of_documents(self, name: str, field: str) -> Path:
        if self.named(name, field).kind == "texts":
            raise Refusal(
                422,
                about_file(name, Message("this collection holds texts; documents need one of their own")),
                field,
            )
        return self.folders[name]
