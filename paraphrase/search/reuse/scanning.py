"""Reused passages in documents."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path, PurePath

from paraphrase.encoders.cache import on_disk
from paraphrase.errors import ParaphraseError, about_file, file_error, warn
from paraphrase.io.documents.document import Document
from paraphrase.io.exports.writers import WriterIs
from paraphrase.messages import Message
from paraphrase.search.retrieval.judged_pairs import ModelSpec
from paraphrase.search.reuse.archive import SENTENCES, EssayArchive, Sources, parted_sources, store_to_keep_in
from paraphrase.search.reuse.judging.comparing import compare_files
from paraphrase.search.reuse.keeping import keep_documents as keep_documents
from paraphrase.search.reuse.matching.pair_model import PairModel
from paraphrase.search.reuse.parties import Parties, compared_file
from paraphrase.search.reuse.reading.inputs import InputReader, Inputs, Read, Unread
from paraphrase.search.reuse.reading.prepared_file import PreparedFile
from paraphrase.search.reuse.reading.submissions import Submissions
from paraphrase.search.reuse.result import ScanResult, ScanSettings
from paraphrase.search.store.documents import assignments, entries_by
from paraphrase.search.store.keeping import keep
from paraphrase.search.store.store import HasStore, Store


@on_disk()
def scan(
    documents: Inputs,
    sources: Sources | None = None,
    *,
    ignore: Inputs = (),
    keep_in: str | Path | HasStore | None = None,
    label: str = "",
    writer_is: WriterIs = "auto",
    model: ModelSpec = "default",
    threshold: float | None = None,
    translators: Sequence[str] | None = None,
    jobs: int = 1,
) -> ScanResult:
    """Check files, or folders or zips of them, against `sources`; with none, against each other.

    A source may be a `Collection` of documents, or its folder. The documents are added to the collection
    `keep_in` afterwards, under their class's `label`. A `Document` may stand for any file.

    One writer's files never match each other. Writers are told from the files' names, unless `writer_is` says
    that each "file" or each "folder" is one.

    Text that is in the `ignore` files is left out. A file that cannot be read gets a warning, and the rest go
    on. `jobs` is the number of processes for a model that has no network.
    """
    judge = PairModel(model, threshold, translators, jobs)
    keeping = None if keep_in is None else store_to_keep_in(keep_in)
    if keeping is not None:
        keeping.require(SENTENCES.kind)
    paths, stores = parted_sources(() if sources is None else sources)
    archives = [EssayArchive(store, judge.encoding) for store in stores]
    reader = InputReader()
    assignment = _assignment(reader.read(ignore))
    ours = _without(assignment, reader.read(documents))
    theirs = ours if sources is None else _without(assignment, reader.read(paths))
    if writer_is == "auto" and _are_in_a_known_writers_folder(ours, stores):
        writer_is = "folder"
    submissions = Submissions(ours, theirs, writer_is)
    checked, offered = ({one.name for one in side} & submissions.files.keys() for side in (ours, theirs))
    _check_sides(submissions, checked, offered, has_archive=bool(archives))
    filed = submissions.filed(label)
    our_files = [file for name, file in submissions.files.items() if name in checked]
    given = [one if name in checked else one._replace(label="") for name, one in filed.items()]
    kept = [source for archive in archives for source in archive.sources_for(our_files, given)]
    parties = Parties(submissions, checked, offered, kept)
    remembered = [one for store in stores if label for one in assignments(store, [label])]
    ignored = {one.text: one for one in (*remembered, *assignment)}.values()
    unwanted = [
        compared_file(PreparedFile(replace(one, name=f"/{n}")), "ignored") for n, one in enumerate(ignored)
    ]
    findings = compare_files(judge, [*parties.compared, *unwanted])
    result = ScanResult(
        parties.scanned(findings.ignored),
        findings,
        {"documents": ours, "sources": theirs, "ignore": [*assignment]},
        submissions.unread,
        {one.name: submissions.writers[one.name].name for one in ours if one.name in submissions.unread},
        submissions.assumed,
        ScanSettings(
            PurePath(model).name if isinstance(model, str | PurePath) else type(model).__name__,
            judge.threshold,
            len(ignored),
        ),
        date.today().isoformat(),
    )
    _warn_of_namesakes(result)
    if keeping is None:
        return result
    to_keep = [one for name, one in filed.items() if name in checked]
    return replace(result, kept=keep(keeping, SENTENCES, judge.encoding, to_keep, assignment))


def _assignment(read: Sequence[Read]) -> list[Document]:
    """Going on without it would count the assignment as copying."""
    for one in read:
        if isinstance(one, Unread):
            cause = Message("the text to ignore cannot be read: {cause}", setting="ignore", cause=one.cause)
            raise file_error(one.name, cause)
    return [PreparedFile(one.checked()).document for one in read if isinstance(one, Document)]


def _without(assignment: Sequence[Document], read: Sequence[Read]) -> list[Read]:
    """The assignment's own file may lie among the essays, or in their zip."""
    same = {(PurePath(one.name).name, one.text) for one in assignment}
    return [one for one in read if isinstance(one, Unread) or (PurePath(one.name).name, one.text) not in same]


def _are_in_a_known_writers_folder(documents: Sequence[Read], stores: Sequence[Store]) -> bool:
    """One folder alone does not show that it is a pupil's, but a collection that has their class does."""
    folders = {Path(one.name).absolute().parent for one in documents}
    return len(folders) == 1 and any(entries_by(store, [one.name for one in folders]) for store in stores)


def _warn_of_namesakes(result: ScanResult) -> None:
    """A name is no identity, so the match counts, but it must not pass for copying without a word."""
    for name, tally in result.tallies.items():
        for source in tally.namesake_shares():
            cause = Message(
                "matches {source}, a kept document of the same name that may be its writer's own earlier "
                "copy; if it is, remove {id} from the collection and check again",
                source=source,
                id=tally.file.namesakes[source],
            )
            warn(about_file(name, cause))


def _check_sides(submissions: Submissions, checked: set[str], offered: set[str], has_archive: bool) -> None:
    if not checked:
        raise ParaphraseError(Message("expected at least one document that can be read, found none"))
    writers = {submissions.writers.get(name) or name for name in checked | offered}
    if has_archive or (offered and len(writers) > 1):
        return
    if offered and len(checked | offered) > 1:
        cause = Message(
            "nothing to check against: all the files are taken for one writer's", setting="writer_is"
        )
    else:
        cause = Message(
            "nothing to check against: add sources that can be read, or more documents", setting="sources"
        )
    raise ParaphraseError(cause)
