"""What a class handed in: its essays, without the receipts, and who wrote each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath

from paraphrase.errors import ParaphraseError
from paraphrase.io.documents.document import Document
from paraphrase.io.exports.course_systems import owners_in_exports
from paraphrase.io.exports.loose_files import is_a_class
from paraphrase.io.exports.receipts import as_receipt
from paraphrase.io.exports.writers import Writer, WriterIs, writers_of
from paraphrase.messages import Message
from paraphrase.search.reuse.reading.inputs import Read, Unread, warn_of
from paraphrase.search.reuse.reading.prepared_file import PreparedFile
from paraphrase.search.store.documents import Filed


class Submissions:
    """All by file name. `unread` gives the cause, and `writers` has those files too.

    Of the `sources`, only pupils' work has a writer: a course system's export, or a class's folder.
    """

    def __init__(self, documents: Sequence[Read], sources: Sequence[Read], writer_is: WriterIs) -> None:
        self.files: dict[str, PreparedFile] = {}
        self.unread: dict[str, str] = {}
        self._receipts: dict[str, str] = {}
        every = dict.fromkeys([*documents, *sources])
        if len({one.name for one in every}) < len(every):
            raise ParaphraseError(Message("two different documents have one name"))
        for one in every:
            self._add(one)
        ours, theirs = ([one.name for one in side] for side in (documents, sources))
        self.writers, self.assumed = self._writers(ours, theirs, writer_is)
        with_work = {self.writers[name] for name in [*self.files, *self.unread] if name in self.writers}
        for name in self._receipts:
            if self.writers.get(name) not in with_work and writer_is != "file":
                self._refuse(name, Message("is a receipt, and no work came with it"))

    def filed(self, label: str) -> dict[str, Filed]:
        known_as = {name: writer.known_as for name, writer in self.writers.items()}
        return {
            name: Filed(file.document, label, known_as.get(name, "")) for name, file in self.files.items()
        }

    def _add(self, read: Read) -> None:
        if isinstance(read, Unread):
            self.unread[read.name] = read.cause
            return
        try:
            document: Document | None = read.checked()
            if receipt := as_receipt(read):
                self._receipts[read.name], document = receipt
            if document:
                self.files[read.name] = PreparedFile(document)
        except ParaphraseError as error:
            self._refuse(read.name, error.cause)

    def _refuse(self, name: str, cause: str) -> None:
        self.unread[name] = cause
        warn_of(Unread(name, cause))

    def _writers(
        self, ours: list[str], theirs: list[str], writer_is: WriterIs
    ) -> tuple[dict[str, Writer], Message]:
        exported = owners_in_exports([PurePath(name) for name in theirs])[0]
        pupils = {*ours, *(name for name in theirs if PurePath(name) in exported)}
        pupils.update(_in_classes(set(ours), theirs, writer_is))
        return writers_of(sorted(pupils), writer_is, self._receipts)


def _in_classes(ours: set[str], theirs: list[str], writer_is: WriterIs) -> Iterator[str]:
    """The sources that lie in a class's folder."""
    writers = writers_of(theirs, writer_is)[0]
    folders: defaultdict[PurePath, list[str]] = defaultdict(list)
    for name, writer in writers.items():
        folders[writer.place or Path(name).absolute().parent].append(name)
    for folder, files in folders.items():
        checked = ours.intersection(files)
        others = {PurePath(writers[name].name).name for name in files if name not in ours}
        if any(writers[name].place for name in checked) or is_a_class(folder, others, bool(checked)):
            yield from files
