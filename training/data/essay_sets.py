"""Real classes of essays, and chatbots' rewrites of people's texts. A part is "train", "dev" or "test"."""

import json
from collections import defaultdict
from typing import Any, NamedTuple

from training.data.corpora import DATA

ESSAYS = DATA / "essays"


class Rewrite(NamedTuple):
    by: str
    text: str


class Original(NamedTuple):
    """`same_topic` are texts that a chatbot wrote from the title alone."""

    text: str
    rewrites: list[Rewrite]
    same_topic: list[str]


class SetReading(NamedTuple):
    topic: str
    reading: str
    answers: list[str]


def classes(name: str, part: str) -> dict[str, list[str]]:
    """The essays on each topic."""
    found = defaultdict(list)
    for row in _rows("classes", part, name):
        found[row["class"]].append(row["text"])
    return dict(sorted(found.items()))


def originals(name: str, part: str) -> list[Original]:
    found: dict[str, Original] = {}
    for row in _rows("rewrites", part, name):
        original = found.setdefault(row["source_id"], Original(row["source"], [], []))
        original.rewrites.append(Rewrite(row["by"], row["rewrite"]))
    for row in _rows("same-topic", part, name):
        found.setdefault(row["source_id"], Original(row["source"], [], [])).same_topic.append(row["text"])
    return list(found.values())


def set_readings(part: str) -> list[SetReading]:
    return [SetReading(row["class"], row["reading"], row["answers"]) for row in _rows("set-reading", part)]


def _rows(file: str, part: str, name: str | None = None) -> list[dict[str, Any]]:
    with (ESSAYS / f"{file}.jsonl").open(encoding="utf-8") as lines:
        return [row for row in map(json.loads, lines) if (row["part"], row.get("set")) == (part, name)]
