"""The model-labelled sets in benchmarks/, which nothing is trained on."""

import csv
from pathlib import Path
from typing import Literal

from paraphrase.io.tables.labelled import read_labelled
from paraphrase.io.tables.pair_table import open_pairs
from training.data.corpora import Corpus, letters

_FOLDER = Path(__file__).parents[2] / "benchmarks" / "pairs" / "meaning"


def meaning(split: Literal["dev", "test"]) -> Corpus:
    table = read_labelled(_FOLDER / f"{split}.tsv")
    return Corpus(table.pairs, table.grades)


def meaning_kinds(split: Literal["dev", "test"]) -> list[str]:
    with open_pairs(_FOLDER / f"{split}.tsv") as table:
        return [str(row.cells[table.header.index("kind")]) for row in table]


def question_groups(split: Literal["dev", "test"]) -> dict[str, str]:
    """Each forum question, with the group of its duplicates."""
    with (_FOLDER.parents[1] / "find" / "questions" / f"{split}.tsv").open(
        encoding="utf-8", newline=""
    ) as file:
        return {
            row["text"]: row["group"] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        }


def apart_from_meaning(corpus: Corpus) -> Corpus:
    """Drop the pairs that happen to hold one of the sets' sentences."""
    texts = [text for pair in (meaning("dev") + meaning("test")).pairs for text in pair]
    reserved = set(map(letters, [*texts, *question_groups("dev"), *question_groups("test")]))
    return corpus.where(reserved.isdisjoint(map(letters, pair)) for pair in corpus.pairs)
