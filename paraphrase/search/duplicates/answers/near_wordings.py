"""Wordings that are nearly the same, and yet have different answers."""

from collections.abc import Sequence
from heapq import nlargest
from itertools import product

import numpy as np

from paraphrase.encoders.cache import CACHE
from paraphrase.errors import about_file, warn
from paraphrase.messages import Message, Plural
from paraphrase.search.duplicates.answers.faq import TAUGHT, answer_key
from paraphrase.search.duplicates.answers.kept_faq import answer_column_of, kept_faq
from paraphrase.search.retrieval.judged_pairs import JudgeOptions
from paraphrase.search.store.entries import NewEntry
from paraphrase.search.store.store import Store
from paraphrase.search.store.texts import batches_of, searched_text
from paraphrase.text.normalise import normalise

_NEIGHBOURS = 5
# Only the likest pairs are put to the model. It must accept one, and the mean of its probability and the
# likeness must be high: an FAQ is full of loose paraphrases that rightly have different answers.
_LEAST_LIKENESS, _LEAST_MEAN, _MOST_JUDGED = 0.5, 0.7, 300
_SHOWN = 10


def warn_of_near_wordings(store: Store, model: JudgeOptions, entries: Sequence[NewEntry]) -> None:
    """`entries` are those that have just been added or changed."""
    if not entries or not (column := answer_column_of(store)):
        return
    likest = nlargest(_MOST_JUDGED, _rivals(store, model, entries).items(), key=lambda item: item[1])
    kept = store.entries_at(row for pair, _ in likest for row in pair)
    answered = {row: entry for row, entry in kept.items() if answer_key(entry.columns.get(column))}
    likest = [(rows, likeness) for rows, likeness in likest if set(rows) <= answered.keys()]
    pairs = [(answered[later], answered[earlier]) for (earlier, later), _ in likest]
    if not pairs:
        return
    scores, _ = model.judge.weigh([(normalise(one.text), normalise(other.text)) for one, other in pairs])
    means = (scores.probability + [likeness for _, likeness in likest]) / 2
    near = [
        pairs[at] for at in np.flatnonzero((scores.probability >= model.threshold) & (means >= _LEAST_MEAN))
    ]
    for one, other in near[:_SHOWN]:
        cause = Message(
            '"{text:.100}" (id {id}) is nearly the same as "{other_text:.100}" (id {other_id}), which has '
            "another answer; give them one answer, or reword one",
            text=one.text,
            id=one.id,
            other_text=other.text,
            other_id=other.id,
        )
        warn(about_file(store.name, cause))
    if len(near) > _SHOWN:
        cause = Plural(
            "at least {count:,} more wording is nearly another answer's",
            "at least {count:,} more wordings are nearly another answer's",
            len(near) - _SHOWN,
        )
        warn(about_file(store.name, cause))


def _rivals(store: Store, model: JudgeOptions, entries: Sequence[NewEntry]) -> dict[tuple[int, int], float]:
    """The likeness of pairs of rows with different answers, one of which has the text of a new entry."""
    faq, encoding = kept_faq(store).faq, model.encoding
    rivals: dict[tuple[int, int], float] = {}
    for batch in batches_of(
        [*filter(None, dict.fromkeys(searched_text(one.text) for one in entries))], _NEIGHBOURS
    ):
        if len(rivals) >= _MOST_JUDGED:
            break
        if encoding.encoder_name:
            CACHE.add(encoding.encoder_name, store.vectors_of(batch, encoding.encoder_name))
        near, keys = store.neighbours(batch, encoding, _NEIGHBOURS), store.keys_of(batch)
        found = near.found.where(near.found.likeness >= _LEAST_LIKENESS)
        for query, partner, likeness in zip(*(part.tolist() for part in found), strict=True):
            ours, theirs = (
                faq.wordings_of([key], _NEIGHBOURS) for key in (keys.get(batch[query], 0), near.keys[partner])
            )
            for one, other in product(ours, theirs):
                rows = sorted(faq.rows[[one, other]].tolist())
                if faq.answers[one] != faq.answers[other] and TAUGHT not in rows:
                    rivals[rows[0], rows[1]] = likeness
    return rivals
