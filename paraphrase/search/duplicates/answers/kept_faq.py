"""A kept collection as an FAQ: its entries and corrections as the wordings of answers."""

import json
from dataclasses import dataclass
from functools import partial

import numpy as np

from paraphrase.search.duplicates.answers.faq import (
    TAUGHT,
    Faq,
    answer_column_among,
    answer_key,
    background_of,
    first_rows,
)
from paraphrase.search.duplicates.answers.rule import tuning_of
from paraphrase.search.duplicates.answers.shortlists import Shortlister
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.store.corrections import CheckedCorrection, kept_corrections
from paraphrase.search.store.entries import Entry
from paraphrase.search.store.store import Store, digest_of
from paraphrase.search.store.texts import searched_text


@dataclass(frozen=True)
class KeptCorrection:
    """A question, and the `id` of an entry that answers it, or None if none does.

    If that entry has gone, another wording of its answer stands in. With none left, `is_used` is false.
    """

    number: int
    question: str
    id: str | None
    added: str
    is_used: bool = True


@dataclass(frozen=True)
class KeptFaq:
    """`taught` gives each correction in use, by its number, its answer in `faq` or None."""

    faq: Faq
    corrections: list[KeptCorrection]
    taught: dict[int, int | None]


def answer_column_of(store: Store) -> str | None:
    return store.setting("answer_column") or answer_column_among(store.column_names)


def correction_to(entry: Entry | None, question: str, column: str | None) -> CheckedCorrection:
    if entry is None:
        return CheckedCorrection(question, None, None, None)
    answer = answer_key(entry.columns.get(column)) if column else ""
    return CheckedCorrection(
        question, entry.id, digest_of(searched_text(entry.text)), digest_of(answer) if answer else None
    )


def kept_faq(store: Store) -> KeptFaq:
    return store.derived("faq", partial(_read, store))


def shortlister_of(store: Store, encoding: Encoding) -> Shortlister:
    def build() -> Shortlister:
        faq = kept_faq(store).faq
        kept = store.texts_at(faq.typical_keys, encoding.encoder_name)
        vectors = np.array([one.vector for one in kept]) if encoding.encoder else None
        return Shortlister(
            faq, background_of([one.text for one in kept], vectors), tuning_of(encoding.encoder)
        )

    return store.derived(f"shortlister {encoding.encoder_name}", build)


def _read(store: Store) -> KeptFaq:
    column = answer_column_of(store)
    with store.database.reading() as connection:
        held = connection.execute(
            "SELECT number - 1, key, id, CASE WHEN ? THEN details END FROM entries "
            "JOIN occurrences ON entry = number ORDER BY number",
            [column is not None],
        ).fetchall()
    rows, keys, ids, details = zip(*held, strict=True) if held else [()] * 4
    texts = [answer_key(json.loads(one).get(column)) if one else "" for one in details]
    answers = first_rows(rows, texts)
    wordings = list(zip(keys, answers, rows, strict=True))
    corrections = []
    taught: dict[int, int | None] = {}
    if kept := kept_corrections(store):
        by_id = {name: at for at, name in enumerate(ids)}
        by_key = {key: at for at, key in reversed(list(enumerate(keys)))}
        by_answer = {digest_of(text): at for at, text in enumerate(texts) if text and answers[at] == rows[at]}
        wording_keys = store.keys_by_digest(one.wording for one in kept if one.wording)
    for one in kept:
        if one.id is None:
            taught[one.number] = None
            wordings.append((one.key, TAUGHT - one.number, TAUGHT))
            corrections.append(KeptCorrection(one.number, one.question, None, one.added))
            continue
        # An id may have passed to another row, so it counts only with the text that it had.
        at, key = by_id.get(one.id), wording_keys.get(one.wording or b"")
        if at is None or keys[at] != key:
            at = by_answer.get(one.answer or b"", by_key.get(key))
        if at is not None:
            taught[one.number] = answers[at]
            wordings.append((one.key, answers[at], TAUGHT))
        corrections.append(
            KeptCorrection(
                one.number, one.question, one.id if at is None else ids[at], one.added, at is not None
            )
        )
    return KeptFaq(Faq(wordings), corrections, taught)
