"""Reused passages in documents."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from paraphrase.errors import ParaphraseError, warn
from paraphrase.progress import progress_bar
from paraphrase.search.retrieval.index_folder import IndexFolder
from paraphrase.search.retrieval.judged_pairs import ModelSpec
from paraphrase.search.reuse.archive import Archive, Sources, parted_sources, store_to_keep_in
from paraphrase.search.reuse.judging.ignoring import ignored_positions
from paraphrase.search.reuse.judging.passage_judge import shipped_passage_judge
from paraphrase.search.reuse.judging.passages import Passage, passages_of
from paraphrase.search.reuse.judging.shares import DocumentResult, document_result
from paraphrase.search.reuse.judging.verdicts import LinkVerdicts
from paraphrase.search.reuse.matching.linking import PairScorer, link_sentences
from paraphrase.search.reuse.matching.pair_model import PairModel, SentenceScores
from paraphrase.search.reuse.matching.sentence_table import SentenceTable, codes
from paraphrase.search.reuse.reading.inputs import Inputs, listed, name_and_cause, prepared
from paraphrase.search.reuse.reading.prepared_file import PreparedFile
from paraphrase.search.reuse.report.groups import sharing_groups
from paraphrase.search.store.entries import Changes
from paraphrase.search.store.store import HasStore


@dataclass(frozen=True)
class ScanResult:
    """`documents` are ranked by share. `texts` are what offsets count; `unread` gives each file's cause.

    `kept` says what `keep_in` did.
    """

    documents: list[DocumentResult]
    unread: dict[str, str]
    texts: dict[str, str] = field(repr=False)
    kept: Changes | None = None

    @property
    def passages(self) -> list[Passage]:
        return [passage for document in self.documents for passage in document.passages]

    @property
    def groups(self) -> list[list[str]]:
        """The names of files that share a tenth of a document or more, directly or through one another."""
        return sharing_groups(self.documents)

    def to_html(self, language: str = "en") -> str:
        """The report, as one self-contained page, with its headings in English or Russian ("ru")."""
        from paraphrase.search.reuse.report.rendering import report

        return report(self.documents, self.texts, self.unread, language)


def scan(
    documents: Inputs,
    sources: Sources | None = None,
    *,
    ignore: Inputs = (),
    keep_in: str | Path | HasStore | None = None,
    model: ModelSpec = "default",
    threshold: float | None = None,
    translators: Sequence[str] | None = None,
    jobs: int = 1,
) -> ScanResult:
    """Check files, or folders of them, against `sources`; with none, against each other.

    A source may be a `Collection` of documents, or its folder. The documents are added to the collection
    `keep_in` afterwards. A `Document` may stand for any file.

    Text that is in the `ignore` files is left out. A file that cannot be read gets a warning, and the rest go
    on. `jobs` is the number of processes for a model that has no network.
    """
    judge = PairModel(model, threshold, translators, jobs)
    ours = listed(documents)
    # Sources' vectors come from their collection, and the documents' own go to `keep_in`.
    judge.encoding = replace(judge.encoding, vectors={})
    keeping = None if keep_in is None else Archive(store_to_keep_in(keep_in), judge.encoding)
    paths, stores = parted_sources(() if sources is None else sources)
    archives = [Archive(store, judge.encoding) for store in stores]
    theirs = ours if sources is None else listed(paths)
    ignored = {real: prepared(path) for real, path in listed(ignore).items()}
    files, unread = {}, {}
    for real, path in progress_bar("reading", (theirs | ours).items(), unit="files"):
        try:
            if real not in ignored:
                files[real] = prepared(path)
        except ParaphraseError as error:
            name, cause = name_and_cause(path, error)
            unread[name] = cause
            warn(f"{name}: {cause}; the file is not checked")
    if len({file.document.name for file in files.values()}) < len(files):
        raise ParaphraseError("two different documents have one name")
    checked, offered = (
        [place for place, real in enumerate(files) if real in side] for side in (ours, theirs)
    )
    if not checked:
        raise ParaphraseError("expected at least one document that can be read, found none")
    if not archives and (not offered or len(files) == 1):
        raise ParaphraseError(
            "nothing to check against: expected readable --sources, or two or more documents"
        )
    compared, own_copies = list(files.values()), []
    our_files, their_files = ([compared[place] for place in side] for side in (checked, offered))
    for archive in archives:
        found, copies = archive.sources_for(our_files, their_files)
        offered += range(len(compared), len(compared) + len(found))
        compared += found
        own_copies += [(compared.index(file), compared.index(copy)) for file, copy in copies]
    results = compare_files(judge, compared, checked, offered, IndexFolder(), [*ignored.values()], own_copies)
    texts = {file.document.name: file.document.text for file in compared}
    return ScanResult(results, unread, texts, keeping.keep(our_files) if keeping else None)


def keep_documents(
    documents: Inputs,
    collection: str | Path | HasStore,
    *,
    model: ModelSpec = "default",
    translators: Sequence[str] | None = None,
) -> Changes:
    """What `keep_in` does, without a scan: another's text of the same name is never replaced."""
    archive = Archive(store_to_keep_in(collection), PairModel(model, None, translators, 1).encoding)
    return archive.keep([prepared(item) for item in listed(documents).values()])


def compare_files(
    model: PairModel,
    files: list[PreparedFile],
    documents: list[int],
    sources: list[int],
    store: IndexFolder,
    ignored: Sequence[PreparedFile] = (),
    own_copies: Sequence[tuple[int, int]] = (),
) -> list[DocumentResult]:
    """`documents` and `sources` are places in `files`. So are `own_copies`, the pairs not to match."""
    table = SentenceTable([*files, *ignored])
    scorer = SentenceScores(model, table.texts, store)
    judge = shipped_passage_judge(has_encoder=model.judge.features.is_neural)
    comparison = LinkVerdicts(table, scorer.index, judge, model.threshold)
    return document_results(
        scorer, comparison, documents, sources, range(len(files), len(table.files)), own_copies
    )


def document_results(
    scorer: PairScorer,
    comparison: LinkVerdicts,
    documents: list[int],
    sources: list[int],
    ignored_files: Sequence[int] = (),
    own_copies: Sequence[tuple[int, int]] = (),
) -> list[DocumentResult]:
    table = comparison.table
    ignored = ignored_positions(scorer, comparison, table.positions(documents), ignored_files)
    is_counted = ~np.isin(np.arange(len(table.file)), ignored)
    asked = np.setdiff1d(table.positions(documents), ignored)
    links = link_sentences(scorer, table, asked, table.positions(sources))
    unmatched = codes(*np.array(own_copies, np.int64).reshape(-1, 2).T)
    links = links.where(~np.isin(codes(table.file[links.ours], table.file[links.theirs]), unmatched))
    found: defaultdict[str, list[Passage]] = defaultdict(list)
    for passage in passages_of(table, comparison.verdicts(links, documents), ignored):
        found[passage.document].append(passage)
    results = []
    for number in documents:
        file = table.files[number]
        counted = [file.sentences[place] for place in np.flatnonzero(is_counted[table.span(number)])]
        copies = tuple(table.files[copy].document.name for own, copy in own_copies if own == number)
        results.append(
            document_result(file.document.name, counted, found[file.document.name], file.tricks, copies)
        )
    return sorted(results, key=lambda result: (-result.share, result.name))
