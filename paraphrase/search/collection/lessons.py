"""Corrections as people give them. All are checked before any is kept."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from paraphrase.errors import ParaphraseError, file_error
from paraphrase.features.inputs import as_text
from paraphrase.messages import Message
from paraphrase.search.collection.rows import (
    MAX_ID_CHARACTERS,
    as_id,
    column_named,
    line_of,
    no_such_column,
    one_each,
    plain,
)
from paraphrase.search.duplicates.answers.faq import answer_column_among, answer_key
from paraphrase.search.duplicates.answers.kept_faq import answer_column_of, correction_to
from paraphrase.search.duplicates.records import as_list
from paraphrase.search.store.corrections import CheckedCorrection
from paraphrase.search.store.entries import Entry, folded, storable
from paraphrase.search.store.store import Store

# What people write for "no entry". An entry that really has one of these as its id or answer comes first.
_NONE = {"", "-", "–", "—", "none", "null", "n/a", "no answer", "нет", "нет ответа"}
_ENTRY_NAMES = ("entry", "entry_id", "right_entry", "right_id", "answer_id", "faq_id", "запись")
_RIGHT_ANSWER_NAMES = ("right_answer", "correct_answer", "правильный ответ", "верный ответ")


class FaqLesson(NamedTuple):
    """`right` is an entry's id, its answer or its text; with None, no entry answers the question."""

    place: str
    question: str
    right: object
    is_answer: bool = False


def lessons_from(questions: Iterable[str], ids: Iterable[str | int | None]) -> Iterator[FaqLesson]:
    questions = as_list(questions, "questions")
    for at, right in enumerate(one_each(as_list(ids, "ids"), questions, "ids")):
        yield FaqLesson(Message("item {number}", number=at), as_text(questions[at], at), right)


def lessons_of_table(
    name: str,
    lines: Sequence[int],
    questions: Sequence[str],
    records: Sequence[Mapping[str, Any]],
    answer_column: str | None,
    entry_column: str | None = None,
) -> Iterator[FaqLesson]:
    """The right entries are in `entry_column`, or else in a column named entry, or as the answers are, or id.

    Among other columns, an id that every question has to itself is likely to be the question's own.
    """
    if not records:
        return
    names = list(records[0])
    named = (column_named(names, one) for one in (*_RIGHT_ANSWER_NAMES, answer_column) if one)
    answers, ids = next(filter(None, named), answer_column_among(names)), column_named(names, "id")
    if ids and len({answer_key(record[ids]) for record in records} - {""}) == len(records):
        ids = None
    usual = [*(column_named(names, one) for one in _ENTRY_NAMES), answers, ids]
    found = [column_named(names, entry_column)] if entry_column else [*usual, *names * (len(names) == 1)]
    if (column := next(filter(None, found), None)) is None:
        raise no_such_column(name, entry_column or "entry", names, "entry_column")
    for line, question, record in zip(lines, questions, records, strict=True):
        if question.strip() or answer_key(record[column]):
            yield FaqLesson(line_of(name, line), question, record[column], column == answers)


def corrections_from(lessons: Iterable[FaqLesson], store: Store) -> list[CheckedCorrection]:
    store.require("texts")
    finder, corrections = _Finder(store), []
    for lesson in lessons:
        try:
            if not folded(lesson.question):
                raise ParaphraseError(Message("expected a question, found an empty text"))
            entry = finder.entry(plain(lesson.right), lesson.is_answer)
        except ParaphraseError as error:
            raise file_error(lesson.place, error.message) from None
        corrections.append(correction_to(entry, storable(lesson.question), finder.column))
    return corrections


class _Finder:
    def __init__(self, store: Store) -> None:
        self._store, self.column = store, answer_column_of(store)

    def entry(self, right: object, is_answer: bool) -> Entry | None:
        if not (text := answer_key(right)):
            return None
        found = self._by_words.get(text) if is_answer else None
        if found is None and len(text) <= MAX_ID_CHARACTERS and isinstance(right, str | int | float):
            found = self._store.entry(
                as_id(right) if not isinstance(right, float) or right.is_integer() else text
            )
        found = found or self._by_words.get(text) or self._by_words.get(folded(text))
        if found is None and folded(text) not in _NONE:
            raise ParaphraseError(
                Message(
                    "no entry has {value:.100} as its id, answer or text; leave it empty if none is right",
                    value=repr(text),
                )
            )
        return found

    @cached_property
    def _by_words(self) -> dict[str, Entry]:
        """An answer goes before a text, the same spelling before another, and earlier entries first."""
        entries = list(self._store)[::-1]
        words = [(answer_key(entry.text), entry) for entry in entries]
        words += [(answer_key(entry.columns.get(self.column)), entry) for entry in entries if self.column]
        return {folded(text): entry for text, entry in words} | dict(words)
