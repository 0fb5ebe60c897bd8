"""For each question, the answers that it may have, and the measures of each."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from paraphrase.encoders.transformer import Array
from paraphrase.pairs import Floats
from paraphrase.search.duplicates.answers.faq import TAUGHT, Background, Faq
from paraphrase.search.duplicates.answers.letters import cosines_with_sums
from paraphrase.search.retrieval.token_similarity import Tuning, token_matches, unit
from paraphrase.search.store.entries import folded
from paraphrase.search.store.store import Neighbours
from paraphrase.text.ragged import Ids

# The question against an answer's nearest wording; against its average one; each token against its closest
# in any wording; against the sum of the wordings' vectors; and of their letters; the log of their number.
MEASURES = ("nearest", "average", "tokens", "vectors", "letters", "wordings")
_ANSWERS = 16


class Shortlist(NamedTuple):
    """An item an answer. Its `rows` and `partners` are the row and the position of its nearest row's text.

    `copies` is 1 where a wording is the question itself, and 2 where a correction is.
    """

    answers: Ids
    rows: Ids
    partners: Ids
    copies: Ids
    measures: Floats


class Shortlister:
    def __init__(self, faq: Faq, background: Background, tuning: Tuning | None) -> None:
        self.faq, self._background, self._tuning = faq, background, tuning

    def shortlists(
        self, near: Neighbours, top: int = 1, hold_out: bool = False
    ) -> tuple[Neighbours, dict[int, Shortlist]]:
        """By the query's position, with the texts that they refer to.

        With `hold_out`, a question's own correction is unseen.
        """
        chosen = self._chosen(near, max(top, _ANSWERS), hold_out)
        if not chosen:
            return near, {}
        keys = {query: self.faq.keys[wordings].tolist() for query, wordings in chosen.items()}
        if near.paired and set().union(*keys.values()).difference(near.keys.values()):
            near = near.paired([(query, key) for query, own in keys.items() for key in own])
        places = {key: place for place, key in near.keys.items()}
        # A text that was removed a moment ago has no place.
        found = {query: np.array([places.get(key, -1) for key in own]) for query, own in keys.items()}
        used = np.unique(np.concatenate([np.fromiter(found, np.int64), *found.values()]).clip(0))
        texts, vectors = [near.encoded.texts[place] for place in used], near.encoded.vectors
        letters, spelled = self._background.letters.rows(texts), np.array(list(map(_spelling, texts)), object)
        centred = None if vectors is None else self._centred(vectors[used])
        lists = {}
        for query, partners in found.items():
            wordings, partners = chosen[query][partners >= 0], partners[partners >= 0]
            if not len(partners):
                continue
            answers, rows = self.faq.answers[wordings], self.faq.rows[wordings]
            is_first = np.append(True, answers[1:] != answers[:-1])
            starts, groups = np.flatnonzero(is_first), is_first.cumsum() - 1
            own, others = used.searchsorted(query), used.searchsorted(partners)
            sizes, pooled, cosines = np.bincount(groups), np.zeros(len(starts)), np.zeros(len(starts))
            if centred is None:
                likeness = near.encoded.likeness(np.full(len(partners), query), partners)
            else:
                signs = [near.encoded.signs[partner] for partner in partners]
                matches = token_matches(near.query_tokens[query], signs, self._tuning)
                likeness = matches.similarities
                pooled = matches.weights @ np.maximum.reduceat(matches.closest, starts, axis=1)
                cosines = unit(np.add.reduceat(centred[others], starts)) @ centred[own]
            measures = [
                np.maximum.reduceat(likeness, starts),
                np.add.reduceat(likeness, starts) / sizes,
                pooled,
                cosines,
                cosines_with_sums(letters[own : own + 1], letters[others], groups),
                np.log(sizes),
            ]
            copies = (spelled[others] == spelled[own]) * (1 + (rows == TAUGHT))
            shown = np.lexsort((-likeness.round(5), -copies, rows == TAUGHT, groups))[starts]
            lists[query] = Shortlist(
                answers[starts],
                rows[shown],
                partners[shown],
                np.maximum.reduceat(copies, starts),
                np.column_stack(measures).round(5),  # So that rounding errors never decide an order.
            )
        return near, lists

    def _chosen(self, near: Neighbours, count: int, hold_out: bool) -> dict[int, Ids]:
        """Each query's wordings, an answer's together."""
        found, texts, chosen = near.found, near.encoded.texts, {}
        for start, end in pairwise([*np.flatnonzero(found.ranks == 0).tolist(), len(found.queries)]):
            query, partners = int(found.queries[start]), found.partners[start:end].tolist()
            asked = _spelling(texts[query])
            copies = [near.keys[partner] for partner in partners if _spelling(texts[partner]) == asked]
            nearest = [*copies, *(near.keys[partner] for partner in partners)]
            if groups := self.faq.around(nearest, count, copies if hold_out else ()):
                chosen[query] = np.concatenate(groups)
        return chosen

    def _centred(self, vectors: Array) -> Array:
        vectors = vectors - self._background.mean
        return unit(vectors + vectors @ self._tuning.sentence_projection if self._tuning else vectors)


def _spelling(text: str) -> str:
    return folded(text).rstrip("?!. ") or text
