"""The public corpora, each as a train, a dev and a test part.

Settings are chosen on the dev parts. ParaPhraser, MSRP and PAWS have none of their own, so a fixed share of
the train split is set aside, with pairs that share a sentence kept together.
"""

import csv
import os
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from paraphrase.holdout import held_out
from paraphrase.io.tables.labelled import read_labelled
from paraphrase.io.tables.options import TableOptions
from paraphrase.pairs import Grade, Grades, Pair
from paraphrase.text.normalise import normalise
from paraphrase.text.tokens import words

DATA = Path(os.environ.get("PARAPHRASE_DATA") or Path(__file__).parents[3] / "shared" / "data")
Split = Literal["train", "dev", "test"]
DEV_SHARE = 0.15
SAMPLE_VARIABLE = "PARAPHRASE_TRAINING_SAMPLE"
_SAMPLED_ROWS = 250
# Kravchenko recorded their translations of ParaPhraser.
RECORDED_ENGINES = ("google", "microsoft", "yandex")


def is_sample() -> bool:
    """Whether this is a quick run of every step on a little data."""
    return bool(os.environ.get(SAMPLE_VARIABLE))


def in_sample(rows: list, most: int = 120) -> list:
    return rows[:: -(-len(rows) // most)] if is_sample() and rows else rows


@dataclass(frozen=True)
class Corpus:
    pairs: list[Pair]
    grades: Grades

    def __len__(self) -> int:
        return len(self.pairs)

    def __add__(self, other: "Corpus") -> "Corpus":
        return Corpus(self.pairs + other.pairs, np.concatenate([self.grades, other.grades]))

    def where(self, keep: Iterable[bool]) -> "Corpus":
        rows = np.flatnonzero(np.fromiter(keep, bool))
        return Corpus([self.pairs[row] for row in rows], self.grades[rows])

    @staticmethod
    def joined(corpora: Iterable["Corpus"]) -> "Corpus":
        return sum(corpora, Corpus([], np.zeros(0, np.int64)))

    def sample(self, size: int, seed: int = 0) -> "Corpus":
        return self.where(np.random.default_rng(seed).permutation(len(self)) < size)


@cache
def _read(file: str, positive: str | None = None) -> Corpus:
    table = read_labelled(DATA / file, TableOptions(positive=positive))
    rows = in_sample(list(range(len(table.pairs))), _SAMPLED_ROWS)
    return Corpus([tuple(map(normalise, table.pairs[row])) for row in rows], table.grades[rows])


def _part(train_file: str, test_file: str, split: Split) -> Corpus:
    if split == "test":
        return _read(test_file)
    corpus = _read(train_file)
    return corpus.where(held_out(corpus.pairs, DEV_SHARE) == (split == "dev"))


def paraphraser(split: Split) -> Corpus:
    return _part("paraphraser/paraphrases.xml", "paraphraser/paraphrases_gold.xml", split)


def msrp(split: Split) -> Corpus:
    return _part("msrp/msr_paraphrase_train.txt", "msrp/msr_paraphrase_test.txt", split)


def paws(split: Split) -> Corpus:
    """Train and dev are both cut from PAWS's dev file: its train split is not at hand."""
    return _part("paws/dev.tsv", "paws/test.tsv", split)


def letters(text: str) -> str:
    return "".join(words(text.lower()))


@cache
def _sentences_of_other_corpora() -> frozenset[str]:
    corpora = [msrp("train"), msrp("dev"), msrp("test"), _read("sick/SICK_test_annotated.txt", ">=2")]
    return frozenset(letters(text) for corpus in corpora for pair in corpus.pairs for text in pair)


def _stsb_rows(language: str, split: Split) -> list[list[str]]:
    with (DATA / f"stsb/stsb-{language}-{split}.csv").open(encoding="utf-8", newline="") as file:
        return in_sample(list(csv.reader(file)), _SAMPLED_ROWS)


@cache
def stsb_scored(split: Split, first: str = "en", second: str = "en") -> tuple[list[Pair], list[float]]:
    """STS-B with each side in the given language, and its scores from 0 to 5.

    Rows that hold a sentence of MSRP or a test sentence of SICK are dropped. A pair that is both
    in the test and in another split, in English or once translated, is dropped from both.
    """

    def rows(language: str) -> list[list[str]]:
        return _stsb_rows(language, split)

    def key(row: list[str]) -> frozenset[str]:
        return frozenset(map(letters, row[:2]))

    others: list[Split] = ["train", "dev"] if split == "test" else ["test"]
    repeated = {
        key(row) for language in ("en", "ru") for other in others for row in _stsb_rows(language, other)
    }
    leaking = _sentences_of_other_corpora()
    kept = [
        ((normalise(left[0]), normalise(right[1])), float(english[2]))
        for english, russian, left, right in zip(*map(rows, ("en", "ru", first, second)), strict=True)
        if leaking.isdisjoint(key(english)) and repeated.isdisjoint([key(english), key(russian)])
    ]
    return [pair for pair, _ in kept], [score for _, score in kept]


def stsb(split: Split, first: str = "en", second: str = "en") -> Corpus:
    """STS-B as three classes. Scores from 3 to under 3.6 could go either way, and are left out."""
    pairs, scores = stsb_scored(split, first, second)
    score = np.array(scores)
    grades = np.select([score >= 4.5, score >= 3.6], [Grade.PRECISE_PARAPHRASE, Grade.NEAR_PARAPHRASE])
    return Corpus(pairs, grades.astype(np.int64)).where((score < 3) | (score >= 3.6))


@cache
def table(file: str, whole: bool = False) -> list[dict[str, str]]:
    """The rows of one of the corpora that are tab-separated, with a header and no quoting.

    A sample run gets only some of them, unless it asks for the `whole`.
    """
    with (DATA / file).open(encoding="utf-8", newline="") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    rows = rows if whole else in_sample(rows, _SAMPLED_ROWS)
    return [{name: normalise(cell) for name, cell in row.items()} for row in rows]


def _labelled(file: str) -> Corpus:
    rows = table(file)
    grades = np.array([Grade.PARAPHRASE * int(row["label"]) for row in rows], np.int64)
    return Corpus([(row["text_1"], row["text_2"]) for row in rows], grades)


def quora(split: Split) -> Corpus:
    return _labelled(f"quora/{split}.tsv")


def rupaws(split: Split) -> Corpus:
    return _labelled(f"rupaws/{split}.tsv")


def unseen(split: Literal["dev", "test"]) -> dict[str, Corpus]:
    """Seven parts of SemEval STS that stand for users' own text. No network is trained on them."""
    parts = {}
    for file in sorted((DATA / "unseen").glob("*.tsv")):
        rows = [row for row in table(f"unseen/{file.name}") if row["part"] == split]
        grades = np.array([Grade.PARAPHRASE * (float(row["score"]) >= 4) for row in rows], np.int64)
        parts[file.stem] = Corpus([(row["text_1"], row["text_2"]) for row in rows], grades)
    return parts


def multipit(split: Split) -> Corpus:
    rows = [row for row in table("multipit/pairs.tsv") if row["part"] == split]
    grades = np.array([Grade.PARAPHRASE * int(row["label"]) for row in rows], np.int64)
    return Corpus([(row["text_1"], row["text_2"]) for row in rows], grades)


def split_of(text: str) -> Split:
    """For a corpus with no split of its own."""
    return "dev" if zlib.crc32(text.encode()) % 100 < 100 * DEV_SHARE else "train"


def rewrites(name: str, split: Split) -> list[Pair]:
    pairs = [(row["text_1"], row["text_2"]) for row in table(f"rewrites/{name}.tsv")]
    return [pair for pair in pairs if split_of(pair[0]) == split]


def translations(corpus: str, split: Split | None = None) -> list[Pair]:
    """English, then Russian. News rows are in their articles' order."""
    rows = [row for row in table("parallel/sentences.tsv") if row["corpus"] == corpus]
    return [(row["english"], row["russian"]) for row in rows if split in (None, split_of(row["english"]))]


def recorded_translations(engine: str) -> dict[str, str]:
    rows = table(f"paraphraser/translations/{engine}.tsv", whole=True)
    return {row["source"]: row["translation"] for row in rows}


def requests(language: str, split: Split) -> dict[str, str]:
    """Short requests with their intents, less the domains and intents that are kept for testing."""
    rows = [
        row for row in table(f"intents/{language}.tsv") if (row["part"], row["reserved"]) == ("train", "0")
    ]
    intents = {row["text"]: row["intent"] for row in rows if split_of(row["text"]) == split}
    return intents | (clinc_requests(split) if language == "en" else {})


def clinc_requests(split: Split) -> dict[str, str]:
    left_out = ("banking", "credit_cards", "work", "oos")
    return {
        row["text"]: row["intent"] for row in table(f"clinc150/{split}.tsv") if row["domain"] not in left_out
    }
