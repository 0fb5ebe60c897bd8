"""A collection's n-grams: which texts hold each word n-gram, and how rare any n-gram is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from sqlite3 import Connection

import numpy as np

from paraphrase.pairs import Floats
from paraphrase.search.retrieval.ngrams import Hashes, word_ngrams
from paraphrase.search.store.database import among, set_setting, setting

# A text is looked up by its rarest n-grams until this many postings are read, however large the collection.
_POSTINGS_A_TEXT = 1_000


def add(connection: Connection, texts: Sequence[tuple[int, str, Hashes]]) -> None:
    """Each text comes with its key and its n-grams."""
    postings = sorted((ngram, key) for key, text, _ in texts for ngram in word_ngrams(text))
    connection.executemany("INSERT INTO postings VALUES (?, ?)", postings)
    _count(connection, [ngrams for _, _, ngrams in texts], 1)


def remove(connection: Connection, texts: Sequence[tuple[int, Hashes]]) -> None:
    postings = sorted((ngram, key) for key, ngrams in texts for ngram in ngrams.tolist())
    connection.executemany("DELETE FROM postings WHERE ngram = ? AND key = ?", postings)
    changed = _count(connection, [ngrams for _, ngrams in texts], -1)
    connection.execute(
        "DELETE FROM frequencies WHERE ngram IN (SELECT value FROM json_each(?)) AND count = 0",
        [among(changed)],
    )


def _count(connection: Connection, rows: Sequence[Hashes], sign: int) -> Iterable[int]:
    counts = Counter(ngram for row in rows for ngram in row.tolist())
    connection.executemany(
        "INSERT INTO frequencies VALUES (?, ?) "
        "ON CONFLICT (ngram) DO UPDATE SET count = count + excluded.count",
        sorted((ngram, sign * count) for ngram, count in counts.items()),
    )
    set_setting(connection, "texts", setting(connection, "texts", 0) + sign * len(rows))
    return counts.keys()


def _frequencies(connection: Connection, ngrams: Iterable[int]) -> dict[int, int]:
    query = "SELECT ngram, count FROM frequencies WHERE ngram IN (SELECT value FROM json_each(?))"
    return dict(connection.execute(query, [among(ngrams)]))


def idf(connection: Connection, ngrams: Hashes) -> Floats:
    """The query counts as one more text, so an n-gram that only it has gets a finite weight."""
    known = _frequencies(connection, ngrams.tolist())
    counts = np.array([known.get(ngram, 0) for ngram in ngrams.tolist()])
    return np.asarray(np.log1p((setting(connection, "texts", 0) + 1) / (counts + 1)))


def sharing_most(connection: Connection, text: str, count: int) -> list[int]:
    """The keys of up to `count` texts that share the text's rarest word n-grams."""
    total, budget = setting(connection, "texts", 0), _POSTINGS_A_TEXT
    keys: list[int] = []
    weights: list[float] = []
    for frequency, ngram in sorted(
        (n, ngram) for ngram, n in _frequencies(connection, word_ngrams(text)).items()
    ):
        if frequency > budget and keys:
            break
        rows = connection.execute(
            "SELECT key FROM postings WHERE ngram = ? LIMIT ?", [ngram, budget]
        ).fetchall()
        keys += [key for (key,) in rows]
        weights += [np.log1p(total / frequency) ** 2] * len(rows)
        budget -= len(rows)
    distinct, places = np.unique(np.array(keys, np.int64), return_inverse=True)
    return list(distinct[np.argsort(-np.bincount(places, weights), kind="stable")[:count]].tolist())
