"""A scan's result as plain data. The page keeps it, so a later release must still read each format."""

from dataclasses import asdict, replace
from typing import Any

from paraphrase.errors import ParaphraseError
from paraphrase.io.documents.document import Document
from paraphrase.messages import Message
from paraphrase.search.reuse.judging.findings import CommonPassage, CommonSpan, Findings, PairScore, Tie
from paraphrase.search.reuse.judging.passages import AlignedSentence, Passage
from paraphrase.search.reuse.judging.shares import CountedSentence, ScannedFile
from paraphrase.search.reuse.reading.inputs import Read, Unread
from paraphrase.search.reuse.result import ScanResult, ScanSettings
from paraphrase.search.reuse.review import step_from_data, step_to_data
from paraphrase.search.store.documents import document_of
from paraphrase.search.store.entries import Changes

FORMAT = 1
# No file has this name, so a mapping by file name is never taken for a message.
_MESSAGE = "/"


def to_data(result: ScanResult) -> dict[str, Any]:
    read = {one.name: one for side in result.inputs.values() for one in side}
    given = {name: one.text for name, one in read.items() if isinstance(one, Document)}
    findings = result.findings
    data = {
        "format": FORMAT,
        "read": {name: one.cause if isinstance(one, Unread) else vars(one) for name, one in read.items()},
        "inputs": {side: [one.name for one in some] for side, some in result.inputs.items()},
        "files": [
            vars(file) | {"text": None if file.text == given.get(name) else file.text}
            for name, file in result.files.items()
        ],
        "passages": [(one.document, one.source, one.kind, one.sentences) for one in findings.passages],
        "ties": findings.ties,
        "pair_scores": findings.pair_scores,
        "common": findings.common,
        "unread": result.unread,
        "unread_writers": result.unread_writers,
        "assumed": result.assumed,
        "settings": result.settings._asdict(),
        "date": result.date,
        "kept": result.kept and asdict(result.kept),
        "review": [step_to_data(step) for step in result.review],
    }
    return {key: _plain(value) for key, value in data.items()}


def from_data(data: dict[str, Any]) -> ScanResult:
    if data["format"] != FORMAT:
        raise ParaphraseError(
            Message("this check was saved by a later release of paraphrase; update to open it")
        )
    data = _with_messages(data)
    read = {name: _read(name, one) for name, one in data["read"].items()}
    findings = Findings(
        [
            Passage.of(document, source, kind, [AlignedSentence(*one) for one in sentences])
            for document, source, kind, sentences in data["passages"]
        ],
        [Tie(*one) for one in data["ties"]],
        [PairScore(*one) for one in data["pair_scores"]],
        [
            CommonPassage(text, writers, tuple(CommonSpan(*one) for one in spans))
            for text, writers, spans in data["common"]
        ],
        {},
    )
    return ScanResult(
        {one["name"]: _file(one, data["read"]) for one in data["files"]},
        findings,
        {side: [read[name] for name in names] for side, names in data["inputs"].items()},
        data["unread"],
        data["unread_writers"],
        data["assumed"],
        ScanSettings(**data["settings"]),
        data["date"],
        data["kept"] and Changes(**data["kept"]),
        tuple(map(step_from_data, data["review"])),
    )


def _read(name: str, data: str | dict[str, Any]) -> Read:
    if isinstance(data, str):
        return Unread(name, data)
    return document_of(name, data["text"], {key: data[key] for key in data.keys() - {"name", "text"}})


def _file(data: dict[str, Any], read: dict[str, Any]) -> ScannedFile:
    text = read[data["name"]]["text"] if data["text"] is None else data["text"]
    sentences = tuple(CountedSentence(*one) for one in data["sentences"])
    return replace(ScannedFile(**data), text=text, sentences=sentences, tricks=tuple(data["tricks"]))


def _plain(value: Any) -> Any:
    if isinstance(value, Message):
        return {_MESSAGE: value.as_data()}
    if isinstance(value, dict):
        return {key: _plain(one) for key, one in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(one) for one in value]
    return value.item() if hasattr(value, "item") else value


def _with_messages(value: Any) -> Any:
    if isinstance(value, dict) and _MESSAGE in value:
        return Message.from_data(value[_MESSAGE])
    if isinstance(value, dict):
        return {key: _with_messages(one) for key, one in value.items()}
    return [_with_messages(one) for one in value] if isinstance(value, list) else value
