"""For each question, the answers that it may have, and the measures of each."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from paraphrase.encoders.transformer import Array
from paraphrase.pairs import Floats
from paraphrase.search.duplicates.answers.faq import TAUGHT, Background, Faq
from paraphrase.search.duplicates.answers.figures import OTHER, SAME, agreement, figures_in
from paraphrase.search.duplicates.answers.term_weights import cosines_with_sums
from paraphrase.search.retrieval.ngrams import overlaps
from paraphrase.search.retrieval.token_similarity import VectorTuning, token_matches, unit
from paraphrase.search.store.entries import folded
from paraphrase.search.store.store import Neighbours
from paraphrase.text.ragged import Ids

# The question against an answer's nearest wording; against its average one; each token against its closest
# in any wording; against the sum of the wordings' vectors; and of their letters; the log of their number.
MEASURES = ("nearest", "average", "tokens", "vectors", "letters", "wordings")
_ANSWERS = 16


class Shortlist(NamedTuple):
    """An item an answer. Its `rows` and `partners` are the row and the position of its nearest row's text.

    `copies` is 1 where a wording is the question itself, and 2 where a correction is. `figures` is each
    answer's `agreement` with the question's.
    """

    answers: Ids
    rows: Ids
    partners: Ids
    copies: Ids
    figures: Ids
    measures: Floats

    @property
    def precedence(self) -> Ids:
        """Goes before any measure: copies are first, and another figure yields to the one that is asked."""
        yields = (self.figures == OTHER) & (self.figures == SAME).any()
        return np.where(self.copies > 0, self.copies, -1 * yields)

    @property
    def are_doubtful(self) -> NDArray[np.bool_]:
        """Such an answer is at most suggested."""
        return np.asarray((self.figures == OTHER) & (self.copies == 0))


class _Read(NamedTuple):
    """What is worked out once for each text of a batch. `places` are their positions, in rising order."""

    places: Ids
    spelled: NDArray[np.object_]
    letters: csr_array
    lemmas: csr_array | None
    centred: Array | None


class Shortlister:
    def __init__(self, faq: Faq, background: Background, tuning: VectorTuning | None) -> None:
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
        letters, lemmas = self._background.letters, self._background.lemmas
        read = _Read(
            used,
            np.array(list(map(_spelling, texts)), object),
            letters.rows(texts),
            lemmas.rows(texts) if lemmas else None,
            None if vectors is None else self._centred(vectors[used]),
        )
        return near, {
            query: self._shortlist(near, read, query, chosen[query][partners >= 0], partners[partners >= 0])
            for query, partners in found.items()
            if partners.max() >= 0
        }

    def _shortlist(
        self, near: Neighbours, read: _Read, query: int, wordings: Ids, partners: Ids
    ) -> Shortlist:
        answers, rows = self.faq.answers[wordings], self.faq.rows[wordings]
        is_first = np.append(True, answers[1:] != answers[:-1])
        starts, groups = np.flatnonzero(is_first), is_first.cumsum() - 1
        own, others = read.places.searchsorted(query), read.places.searchsorted(partners)
        sizes, pooled, cosines = np.bincount(groups), np.zeros(len(starts)), np.zeros(len(starts))
        if read.centred is None:
            likeness = overlaps(read.lemmas, np.full(len(others), own), others)
        else:
            signs = [near.encoded.signs[partner] for partner in partners]
            matches = token_matches(near.query_tokens[query], signs, self._tuning)
            likeness = matches.similarities
            pooled[:] = matches.weights @ np.maximum.reduceat(matches.closest, starts, axis=1)
            cosines[:] = unit(np.add.reduceat(read.centred[others], starts)) @ read.centred[own]
        measures = [
            np.maximum.reduceat(likeness, starts),
            np.add.reduceat(likeness, starts) / sizes,
            pooled,
            cosines,
            cosines_with_sums(read.letters[own : own + 1], read.letters[others], groups),
            np.log(sizes),
        ]
        copies = (read.spelled[others] == read.spelled[own]) * (1 + (rows == TAUGHT))
        figures = np.zeros(len(starts), np.int64)
        if asked := figures_in(read.spelled[own]):
            figures[:] = [agreement(asked, list(part)) for part in np.split(read.spelled[others], starts[1:])]
        shown = np.lexsort((-likeness.round(5), -copies, rows == TAUGHT, groups))[starts]
        return Shortlist(
            answers[starts],
            rows[shown],
            partners[shown],
            np.maximum.reduceat(copies, starts),
            figures,
            np.column_stack(measures).round(5),  # So that rounding errors never decide an order.
        )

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
        assert self._background.mean is not None
        vectors = vectors - self._background.mean
        return unit(vectors + vectors @ self._tuning.sentence_projection if self._tuning else vectors)


def _spelling(text: str) -> str:
    return folded(text).rstrip("?!. ") or text
