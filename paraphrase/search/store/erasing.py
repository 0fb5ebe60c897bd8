"""Taking entries out of a collection so that no trace stays, and tidying its files after any change."""

from collections.abc import Iterable
from sqlite3 import Connection

import numpy as np

from paraphrase.errors import ParaphraseError, file_error, warn
from paraphrase.messages import Message
from paraphrase.search.store import inverted_index
from paraphrase.search.store.database import among, set_setting, setting
from paraphrase.search.store.entries import some_of
from paraphrase.search.store.store import Store

# The share of vectors that an index file may lack after a change.
SLACK = 0.01


def remove(store: Store, ids: Iterable[str]) -> None:
    """All of them, or none if one is not there. A class's assignment goes with its last document."""
    database = store.database
    with database.writer_lock():
        with database.writing() as connection:
            query = "SELECT number FROM entries WHERE id = ?"
            rows = {name: connection.execute(query, [name]).fetchone() for name in ids}
            if missing := [name for name, row in rows.items() if row is None]:
                cause = Message("does not hold {ids}; nothing was removed", ids=some_of(missing))
                raise file_error(store.name, cause)
            unlinked = {key for (number,) in rows.values() for key in unlink(connection, number)}
            connection.executemany("DELETE FROM entries WHERE number = ?", rows.values())
            connection.executemany("DELETE FROM origins WHERE entry = ?", rows.values())
            connection.execute(
                "DELETE FROM assignments WHERE label NOT IN "
                "(SELECT coalesce(label, '') FROM entries LEFT JOIN origins ON entry = number)"
            )
            connection.execute(
                "DELETE FROM settings WHERE name IN ('kind', 'columns', 'answer_column', 'rules') "
                "AND NOT EXISTS (SELECT 1 FROM entries)"
            )
            delete_unused_texts(connection, unlinked)
            if rows:
                set_setting(connection, "needs_vacuum", True)
        tidy(store)


def unlink(connection: Connection, number: int) -> set[int]:
    """Part an entry from its texts, and give their keys."""
    keys = {key for (key,) in connection.execute("SELECT key FROM occurrences WHERE entry = ?", [number])}
    connection.execute("DELETE FROM occurrences WHERE entry = ?", [number])
    return keys


def delete_unused_texts(connection: Connection, keys: Iterable[int]) -> None:
    unused = connection.execute(
        "SELECT key, ngrams FROM texts WHERE key IN (SELECT value FROM json_each(?)) "
        "AND NOT EXISTS (SELECT 1 FROM occurrences WHERE occurrences.key = texts.key) "
        "AND NOT EXISTS (SELECT 1 FROM corrections WHERE corrections.key = texts.key)",
        [among(keys)],
    ).fetchall()
    if not unused:
        return
    inverted_index.remove(connection, [(key, np.frombuffer(ngrams, "<u4")) for key, ngrams in unused])
    gone = [[key] for key, _ in unused]
    connection.executemany("DELETE FROM texts WHERE key = ?", gone)
    connection.executemany(
        "DELETE FROM vectors WHERE encoder IN (SELECT encoder FROM indexes) AND key = ?", gone
    )
    connection.execute("UPDATE indexes SET is_stale = 1")


def tidy(store: Store, slack: float = SLACK) -> None:
    """Bring the index files up to date, and finish any removal. The caller holds the writer's lock."""
    with store.database.reading() as connection:
        encoders = [name for (name,) in connection.execute("SELECT encoder FROM indexes")]
        needs_vacuum = setting(connection, "needs_vacuum")
    for encoder in encoders:
        store.vector_index(encoder).update(slack)
    if not needs_vacuum:
        return
    # `secure_delete` zeroes a deleted row, but not the old copies that rebalancing left in other pages.
    try:
        with store.database.reading() as connection:
            connection.execute("VACUUM")
            set_setting(connection, "needs_vacuum", False)
    except ParaphraseError as error:
        warn(
            Message(
                "{cause}. Traces of removed text may stay in the file until the next change that has room",
                cause=error.message,
            )
        )
