"""`paraphrase.diff`."""

import os
from collections.abc import Sequence
from pathlib import Path

from paraphrase.errors import about_file, file_error, warn
from paraphrase.io.documents.document import Document
from paraphrase.io.documents.reading import read_document
from paraphrase.messages import Message
from paraphrase.models.scoring.judge import Judge
from paraphrase.models.scoring.long_text.candidates import heaviest_chain
from paraphrase.models.scoring.long_text.verdicts import Scorer, Verdict, verdicts_of
from paraphrase.models.scoring.long_text.weights import passage_weights
from paraphrase.search.changes.naming import named_differences
from paraphrase.search.changes.reading import MAX_CHARACTERS, Sentence, sentences_of
from paraphrase.search.changes.result import DiffResult, DiffRow, Status
from paraphrase.search.retrieval.judged_pairs import JudgeOptions, ModelSpec
from paraphrase.text.language import language_of

_LONGEST_NAME = 255


def diff(
    old: str | Path | Document,
    new: str | Path | Document,
    *,
    model: ModelSpec = "default",
    threshold: float | None = None,
    translators: Sequence[str] | None = None,
) -> DiffResult:
    """What was changed, dropped or added between two files, in Russian, English or one of each."""
    options = JudgeOptions(model, threshold, translators, jobs=1)
    sides = [(document.name, sentences_of(document)) for document in (_read(old), _read(new))]
    return compared(sides, options.judge, options.threshold, options.judge.score_passages)


def diff_texts(
    old: str,
    new: str,
    *,
    model: ModelSpec = "default",
    threshold: float | None = None,
    translators: Sequence[str] | None = None,
) -> DiffResult:
    """As `diff`, for the texts themselves."""
    documents = Document(Message("Text 1"), old), Document(Message("Text 2"), new)
    return diff(*documents, model=model, threshold=threshold, translators=translators)


def _read(given: str | Path | Document) -> Document:
    if isinstance(given, Document):
        return given
    if not os.path.exists(given):  # noqa: PTH110 (Path fails on a long text)
        raise file_error(str(given)[:_LONGEST_NAME], Message("no such file or folder"))
    if Path(given).is_dir() and Path(given).suffix != ".pages":
        raise file_error(given, Message("expected a file, found a folder"))
    return read_document(Path(given))


def compared(
    sides: list[tuple[str, list[Sentence]]], judge: Judge, threshold: float, score: Scorer
) -> DiffResult:
    """`sides` are the documents' names and sentences. `score` is the judge's, or stands in front of it."""
    names, sentences = (sides[0][0], sides[1][0]), [side for _, side in sides]
    texts = [sentence.text for sentence in sentences[0]], [sentence.text for sentence in sentences[1]]
    for name, side in zip(names, texts, strict=True):
        if language_of(" ".join(side[:100])) not in judge.languages:
            cause = Message("is in a language that the model was not built for, so changes may be missed")
            warn(about_file(name, cause))
    verdicts = verdicts_of(texts, score, passage_weights(judge.features))
    rows = [_row(*placed, sentences, judge, threshold) for placed in _in_order(verdicts)]
    return DiffResult(names, rows)


def _in_order(verdicts: list[Verdict]) -> list[tuple[Verdict, bool]]:
    """The new text's order, each with whether it was moved. A dropped sentence stays where it was."""
    starts = [(each.passage.group.first.start, each.passage.group.second.start) for each in verdicts]
    # As few sentences as possible count as moved, and of equals the shorter.
    weights = {
        start: len(each.passage.group.second) + len(each.passage.texts[1]) / MAX_CHARACTERS
        for start, each in zip(starts, verdicts, strict=True)
        if all(each.passage.texts)
    }
    kept, placed, after = heaviest_chain(weights), [], -1
    for start, verdict in sorted(zip(starts, verdicts, strict=True), key=lambda each: each[0]):
        has_both, is_dropped = all(verdict.passage.texts), not verdict.passage.texts[1]
        after = start[1] if has_both and start in kept else after
        placed.append(((after, 1) if is_dropped else (start[1], 0), verdict, has_both and start not in kept))
    return [(verdict, is_moved) for _, verdict, is_moved in sorted(placed, key=lambda each: each[0])]


def _row(
    verdict: Verdict, is_moved: bool, sentences: list[list[Sentence]], judge: Judge, threshold: float
) -> DiffRow:
    first, second = verdict.passage.texts
    ours, theirs = (
        side[run.start : run.stop] for side, run in zip(sentences, verdict.passage.group.sides, strict=True)
    )
    status: Status = "same" if verdict.passage.is_unchanged else "reworded"
    if not first or not second:
        status = "dropped" if first else "added"
    elif verdict.probability < threshold or not verdict.probability:
        status = "changed"
    return DiffRow(
        status,
        first,
        second,
        start_1=ours[0].start if ours else None,
        end_1=ours[-1].end if ours else None,
        start_2=theirs[0].start if theirs else None,
        end_2=theirs[-1].end if theirs else None,
        moved=is_moved,
        differences=named_differences(judge, verdict) if status == "changed" else (),
        probability=verdict.probability,
        sure=verdict.probability_in_text < threshold or not verdict.probability,
        opens_paragraph=(theirs or ours)[0].opens_paragraph,
    )
