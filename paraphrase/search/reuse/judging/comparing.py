"""From prepared files to the writers who are tied, their passages, and what is common."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paraphrase.messages import Message
from paraphrase.search.retrieval.index_folder import IndexFolder
from paraphrase.search.reuse.judging.findings import Findings, PairScore, Role, Tie
from paraphrase.search.reuse.judging.ignoring import ignored_positions
from paraphrase.search.reuse.judging.passage_judge import shipped_passage_judge
from paraphrase.search.reuse.judging.passages import passages_of
from paraphrase.search.reuse.judging.verdicts import QUOTATION, REFERENCES, LinkVerdicts
from paraphrase.search.reuse.matching.linking import link_sentences
from paraphrase.search.reuse.matching.pair_model import PairModel, SentenceScores
from paraphrase.search.reuse.matching.sentence_table import SentenceTable
from paraphrase.search.reuse.reading.prepared_file import PreparedFile


@dataclass(frozen=True)
class ComparedFile:
    """A file and its part in a scan. The three sets hold places in `file.sentences`."""

    file: PreparedFile
    writer: str
    role: Role
    is_source: bool = True
    cited: frozenset[int] = frozenset()
    references: frozenset[int] = frozenset()
    left_out: frozenset[int] = frozenset()


def compare_files(model: PairModel, files: Sequence[ComparedFile]) -> Findings:
    table = SentenceTable([one.file for one in files])
    scorer = SentenceScores(model, table.texts, IndexFolder())
    judge = shipped_passage_judge(has_encoder=model.judge.features.is_neural)
    kinds, left_out = np.zeros_like(table.file), []
    for start, one in zip(table.starts, files, strict=False):
        kinds[[start + place for place in one.cited if one.role != "outside"]] = QUOTATION
        kinds[[start + place for place in one.references]] = REFERENCES
        left_out += [start + place for place in one.left_out]
    comparison = LinkVerdicts(table, scorer.index, judge, model.threshold, kinds)
    checked, unwanted = (
        [n for n, one in enumerate(files) if one.role == role] for role in ("checked", "ignored")
    )
    sources = [n for n, one in enumerate(files) if one.is_source and one.role != "ignored"]
    ignored = ignored_positions(scorer, comparison, table.positions(checked), unwanted)
    skipped = np.union1d(ignored, np.array(left_out, np.int64))
    asked, offered = (np.setdiff1d(table.positions(side), skipped) for side in (checked, sources))
    links = link_sentences(scorer, table, asked, offered)
    writers = np.array([one.writer for one in files])
    links = links.where(writers[table.file[links.ours]] != writers[table.file[links.theirs]])
    passages = list(passages_of(table, comparison.verdicts(links, checked), skipped))
    by_name = {one.file.document.name: one for one in files}
    ties = {}
    for passage in sorted(passages, key=lambda passage: passage.probability):
        one, other = by_name[passage.document], by_name[passage.source]
        if passage.kind == "reuse":
            pair = one.writer, other.writer
            first, second = sorted(pair) if other.role == "checked" else pair
            reason = Message("The two texts share passages that the others do not have.")
            ties[first, second] = Tie(first, second, other.role, passage.probability, reason)
    places: dict[str, set[int]] = {}
    for position in ignored.tolist():
        file = table.file[position]
        places.setdefault(table.files[file].document.name, set()).add(int(position - table.starts[file]))
    ranked = sorted(ties.values(), key=lambda tie: -tie.probability)
    scores = [
        PairScore(t.writer, t.other, t.probability, 5 * t.probability) for t in ranked if t.role != "outside"
    ]
    return Findings(passages, ranked, scores, [], places)
