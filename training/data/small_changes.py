"""Real sentences with one model-labelled edit each, which no network is trained on."""

import csv
import hashlib
import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
import numpy.typing as npt

from paraphrase.pairs import Pair
from training.data.corpora import DATA

_FOLDER = Path(__file__).parents[2] / "benchmarks" / "pairs" / "small_changes"
# Not the product's splitter: the rows' sentence numbers must outlast any change to that.
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-ZА-ЯЁ])|\s*\n\s*")


@dataclass(frozen=True)
class SmallChanges:
    """Each pair is a sentence and its edited copy."""

    pairs: list[Pair]
    changes_meaning: npt.NDArray[np.bool_]
    languages: npt.NDArray[np.str_]


def small_changes(split: Literal["dev", "test", "grammar", "untaught"]) -> SmallChanges:
    return _read(_FOLDER / f"{split}.tsv")


def assorted_edits() -> SmallChanges:
    """Of dev sentences, and of no set kinds: they show a classifier how weakly an untaught change scores."""
    return _read(Path(__file__).with_name("assorted_edits.tsv"))


def _read(path: Path) -> SmallChanges:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    sentences = [_sentence(row) for row in rows]
    return SmallChanges(
        [(text, _edited(text, row["old"], row["new"])) for text, row in zip(sentences, rows, strict=True)],
        np.array([row["changes_meaning"] == "1" for row in rows]),
        np.array([row["language"] for row in rows]),
    )


@cache
def _lines(file: str) -> list[str]:
    return (DATA / file).read_text(encoding="utf-8-sig").split("\n")


def _sentence(row: dict[str, str]) -> str:
    lines = _lines(row["file"])
    line = lines[int(row["line"]) - 1]
    if row["file"].endswith(".jsonl"):
        cell = json.loads(line)[row["column"]]
    else:
        cell = line.split("\t")[lines[0].split("\t").index(row["column"])]
    sentence = " ".join(_SENTENCE_END.split(cell.strip())[int(row["sentence"]) - 1].split())
    if not hashlib.sha256(sentence.encode()).hexdigest().startswith(row["hash"]):
        raise ValueError(f"{row['file']}, line {row['line']}: not the sentence that the edit was written for")
    return sentence


def _edited(sentence: str, old: str, new: str) -> str:
    """Replace the first whole-word occurrence of each part of `old`, all at once, so that two can swap."""
    replacements = dict(zip(old.split("|"), new.split("|"), strict=True))
    words = "|".join(map(re.escape, replacements))
    return re.sub(rf"(?<!\w)(?:{words})(?!\w)", lambda found: replacements.pop(found[0], found[0]), sentence)
