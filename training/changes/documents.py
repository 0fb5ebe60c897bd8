"""Whole texts beside their translations and light rewrites."""

import json
from itertools import groupby
from random import Random
from zlib import crc32

from paraphrase.pairs import Pair
from training.data import corpora
from training.data.corpora import DATA, Split

_LIGHT_QUILLBOT = ("QuillBot standard", "QuillBot fluency", "QuillBot formal")
_SENTENCES_A_RUN, _ONE_SPARE_IN = 10, 4
# The news before this row was mostly translated into both languages from a third.
_FIRST_DIRECT_TRANSLATION = 6000


def light_rewrites(split: Split) -> dict[str, list[Pair]]:
    """By set: a source, then its rewrite.

    QuillBot's dev part is one course, full of formulas, so some answers of the train part are added to it.
    """
    found: dict[str, list[Pair]] = {"ru-essays": [], "ru-news": [], "quillbot": []}
    with (DATA / "essays/rewrites.jsonl").open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            is_light = row["by"] in _LIGHT_QUILLBOT or (
                row["language"] == "ru" and row["by"] != "deepseek-reasoner"
            )
            is_spare = row["set"] == "quillbot" and not crc32(row["source"].encode()) % _ONE_SPARE_IN
            part = "dev" if is_spare and row["part"] == "train" else row["part"]
            if part == split and row["set"] in found and is_light:
                found[row["set"]].append((row["source"], row["rewrite"]))
    return {name: Random(name).sample(pairs, len(pairs)) for name, pairs in found.items()}


def translations(split: Split) -> list[Pair]:
    """Russian, then English, with a line for each row. Only the test part has whole documents."""
    if split == "test":
        documents = groupby(corpora.table("parallel/documents.tsv"), lambda row: row["document"])
        runs = [[(row["english"], row["russian"]) for row in rows] for _, rows in documents]
    else:
        rows = corpora.translations("news")[_FIRST_DIRECT_TRANSLATION:] + corpora.translations("tico")
        rows = [row for row in rows if corpora.split_of(row[0]) == split]
        runs = [rows[start : start + _SENTENCES_A_RUN] for start in range(0, len(rows), _SENTENCES_A_RUN)]
    pairs = [("\n".join(row[1] for row in run), "\n".join(row[0] for row in run)) for run in runs]
    return Random(0).sample(pairs, len(pairs))
