"""The model-labelled pairs in benchmarks/meaning, which nothing is trained on."""

from pathlib import Path
from typing import Literal

from paraphrase.io.labelled import read_labelled
from paraphrase.io.pair_table import open_pairs
from training.corpora import Corpus, letters

_FOLDER = Path(__file__).parents[1] / "benchmarks" / "meaning"


def meaning(split: Literal["dev", "test"]) -> Corpus:
    table = read_labelled(_FOLDER / f"{split}.tsv")
    return Corpus(table.pairs, table.grades)


def meaning_kinds(split: Literal["dev", "test"]) -> list[str]:
    with open_pairs(_FOLDER / f"{split}.tsv") as table:
        return [str(row.cells[table.header.index("kind")]) for row in table]


def apart_from_meaning(corpus: Corpus) -> Corpus:
    """Drop the pairs that happen to hold one of the set's sentences."""
    reserved = {letters(text) for pair in (meaning("dev") + meaning("test")).pairs for text in pair}
    return corpus.where(reserved.isdisjoint(map(letters, pair)) for pair in corpus.pairs)
