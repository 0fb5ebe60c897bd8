"""Labelled pairs, for training and evaluation."""

import csv
import gzip
import json
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from paraphrase.io.labels import describe_mapping, grade_labels
from paraphrase.io.options import DEFAULT_OPTIONS, TableOptions
from paraphrase.pairs import Grades, Pair


@dataclass(frozen=True)
class LabelledPairs:
    pairs: list[Pair]
    grades: Grades
    lines: list[int]
    mapping: str


def read_labelled(path: str | Path, options: TableOptions = DEFAULT_OPTIONS) -> LabelledPairs:
    path = Path(path)
    data = path.read_bytes()
    text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig")
    lines = [line for line in text.replace("\r\n", "\n").split("\n") if line]
    if path.suffix == ".xml":
        items = [{v.get("name"): v.text for v in p} for p in ElementTree.fromstring(text).iter("paraphrase")]
        rows = [(item["text_1"], item["text_2"], item["class"]) for item in items]
    elif ".jsonl" in path.suffixes:
        rows = [(item["sentence1"], item["sentence2"], item["gold_label"]) for item in map(json.loads, lines)]
    elif path.suffix == ".csv":
        rows = [tuple(row) for row in csv.reader(lines)]
    else:
        columns = (3, 4, 0) if lines[0].startswith("Quality") else (1, 2, 3)
        if lines[0].startswith("pair_ID") and (options.positive or "").isalpha():
            columns = (1, 2, 4)
        rows = [tuple(line.split("\t")[column] for column in columns) for line in lines[1:]]
    rows = [row for row in rows if row[2] != "-"]
    mapping = grade_labels([row[2] for row in rows], options.positive)
    grades = np.array([mapping[row[2]] for row in rows], dtype=np.int64)
    numbers = list(range(1, len(rows) + 1))
    return LabelledPairs([row[:2] for row in rows], grades, numbers, describe_mapping(mapping))
