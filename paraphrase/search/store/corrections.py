"""Questions whose right entries people have named, as a collection keeps them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paraphrase.errors import file_error
from paraphrase.messages import Message
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.store.database import set_setting, setting
from paraphrase.search.store.entries import now, some_of
from paraphrase.search.store.erasing import delete_unused_texts, tidy
from paraphrase.search.store.store import Store
from paraphrase.search.store.texts import WHOLE_TEXTS, searched_text
from paraphrase.search.store.writer import StoreWriter


class CheckedCorrection(NamedTuple):
    """`wording` and `answer` are digests of the entry's. All three are None for a question with no answer."""

    question: str
    id: str | None
    wording: bytes | None
    answer: bytes | None


class StoredCorrection(NamedTuple):
    number: int
    key: int
    added: str
    id: str | None
    wording: bytes | None
    answer: bytes | None
    question: str


def kept_corrections(store: Store) -> list[StoredCorrection]:
    with store.database.reading() as connection:
        query = f"SELECT {', '.join(StoredCorrection._fields)} FROM corrections ORDER BY number"
        return [StoredCorrection(*row) for row in connection.execute(query).fetchall()]


def add_corrections(store: Store, encoding: Encoding, corrections: Sequence[CheckedCorrection]) -> None:
    """A question that has a correction already keeps its number. Numbers are never used twice."""
    writer = StoreWriter(store, WHOLE_TEXTS, encoding)
    texts = [searched_text(one.question) for one in corrections]
    with store.database.writer_lock(), writer.indexing(texts) as (connection, keys):
        last = setting(connection, "last_correction", 0)
        for text, one in zip(texts, corrections, strict=True):
            kept = connection.execute("SELECT number FROM corrections WHERE key = ?", [keys[text]]).fetchone()
            last += kept is None
            connection.execute(
                "REPLACE INTO corrections (number, key, added, question, id, wording, answer) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                [kept[0] if kept else last, keys[text], now(), *one],
            )
        set_setting(connection, "last_correction", last)
        set_setting(connection, "rules", {})


def remove_corrections(store: Store, numbers: Iterable[int]) -> None:
    """All of them, or none if one is not there."""
    with store.database.writer_lock():
        keys, numbers = {one.number: one.key for one in kept_corrections(store)}, list(numbers)
        if missing := [number for number in numbers if number not in keys]:
            cause = Message("has no correction {numbers}; nothing was removed", numbers=some_of(missing))
            raise file_error(store.name, cause)
        with store.database.writing() as connection:
            connection.executemany("DELETE FROM corrections WHERE key = ?", [[keys[one]] for one in numbers])
            delete_unused_texts(connection, [keys[one] for one in numbers])
            set_setting(connection, "rules", {})
            set_setting(connection, "needs_vacuum", True)
        tidy(store)
