"""Sets of texts with known duplicates, for fitting the deleting rule. No reserved intent is in them."""

import random
from dataclasses import dataclass, field
from itertools import count

from training.data import corpora
from training.data.help_desks import help_desks

# CLINC150's domains whose intents are closest to one another.
_DOMAINS = ("auto_and_commute", "home", "kitchen_and_dining", "travel")
_MOST_OF_AN_INTENT = {"en": 14, "ru": 22}
_LABELLED_PAIRS = 300
_SMALL_POOL = 8


@dataclass(frozen=True)
class Pool:
    """Only texts of one block are compared. `rows` are a block, a text and its class.

    Where there are `labels`, the classes mean nothing, and only those pairs are known.
    """

    rows: list[tuple[int, str, str]]
    labels: dict[frozenset[str], bool] = field(default_factory=dict)

    def is_duplicate(self, one: int, other: int) -> bool | None:
        (_, first, ours), (_, second, theirs) = self.rows[one], self.rows[other]
        return self.labels.get(frozenset((first, second))) if self.labels else ours == theirs


def _of_intents(language: str) -> Pool:
    rows = corpora.table(f"intents/{language}.tsv")
    intents = [
        (row["text"], row["intent"]) for row in rows if (row["part"], row["reserved"]) == ("train", "0")
    ]
    random.Random(0).shuffle(intents)
    taken = {intent: count() for _, intent in intents}
    return Pool([(0, *row) for row in intents if next(taken[row[1]]) < _MOST_OF_AN_INTENT[language]])


def _of_desks(language: str) -> Pool:
    """Each desk whole, with one wording a request, and as a few rows."""
    chance, blocks = random.Random(0), []
    for desk in corpora.in_sample(help_desks(language), 2):
        rows = list(desk.items())
        start = chance.randrange(len(rows) - _SMALL_POOL)
        blocks += [rows, [row for row in rows if row[0] == row[1]], rows[start : start + _SMALL_POOL]]
    return Pool([(block, *row) for block, rows in enumerate(blocks) for row in rows])


def _of_pairs(corpus: corpora.Corpus) -> Pool:
    corpus = corpus.sample(_LABELLED_PAIRS // (10 if corpora.is_sample() else 1))
    labels = dict(zip(map(frozenset, corpus.pairs), (corpus.grades > 0).tolist(), strict=True))
    return Pool([(0, text, "") for text in sorted({text for pair in corpus.pairs for text in pair})], labels)


def pools() -> dict[str, Pool]:
    clinc = [row for row in corpora.table("clinc150/dev.tsv") if row["domain"] in _DOMAINS]
    return {
        "clinc": Pool([(_DOMAINS.index(row["domain"]), row["text"], row["intent"]) for row in clinc]),
        **{f"intents-{language}": _of_intents(language) for language in ("en", "ru")},
        **{f"desks-{language}": _of_desks(language) for language in ("en", "ru")},
        "quora": _of_pairs(corpora.quora("dev")),
        "paraphraser": _of_pairs(corpora.paraphraser("dev")),
    }
