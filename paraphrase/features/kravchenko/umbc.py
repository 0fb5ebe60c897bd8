"""UMBC's align-and-penalise similarity (Han and others, 2013), which Kravchenko calls Swoogle."""

import re
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from paraphrase.features.kravchenko.information import information
from paraphrase.features.kravchenko.word_grids import word_grids
from paraphrase.pairs import Floats, Pair
from paraphrase.text.knowledge.lsa import space
from paraphrase.text.knowledge.wordnet import part_of_speech
from paraphrase.text.knowledge.wordnet.similarity import antonymy, kinship
from paraphrase.text.ragged import Ids
from paraphrase.text.terms import content_terms

_KINSHIP_BOOST = 0.5
_SAME_SPELLING = 2 / 3
_UNMATCHED = 0.05
_ANTONYM_PENALTY = 0.5
_DIGIT = re.compile(r"\d")


def _match_spellings(similarity: Floats, first: Sequence[str], second: Sequence[str], names: Ids) -> None:
    """The first text's `names`, which WordNet lacks, equal any word spelt nearly the same."""
    if len(names):
        spelling = cdist([first[name] for name in names], second, scorer=Indel.normalized_similarity)
        rows, columns = np.nonzero(spelling > _SAME_SPELLING + 1e-6)
        similarity[names[rows], columns] = 1.0


def _side(similarity: Floats, opposed: Floats, weights: Floats) -> float:
    """The mean over one text's words of their best match, minus a penalty if that is poor or an antonym."""
    aligned = np.arange(len(similarity)), similarity.argmax(axis=1)
    best = similarity[aligned]
    credit = np.where(best < _UNMATCHED, -weights, best)
    return np.where((opposed[aligned] > 0) & (best < 1), -_ANTONYM_PENALTY, credit).sum() / len(best)


class Umbc:
    """From 1 for the same words down to -1. It is not cut off at 0: the booster can use the difference."""

    columns = ("similarity",)

    def score(self, pairs: Sequence[Pair]) -> Floats:
        scores = np.zeros((len(pairs), 1))
        for part, grid in word_grids(pairs, content_terms):
            parts = [part_of_speech(word) for word in grid.words]
            figure = np.array([_DIGIT.search(word) is not None for word in grid.words], bool)
            name = np.array([part is None for part in parts], bool) & ~figure
            # An unmatched adjective or adverb costs half as much as another word.
            weights = information(grid.words) * [0.5 if part in ("a", "r") else 1.0 for part in parts]
            matrices = (
                space().word_similarities(grid),
                grid.matrices(kinship(grid)),
                grid.matrices(antonymy(grid)),
            )
            for pair, (similarity, kin, opposed) in enumerate(zip(*matrices, strict=True)):
                if not similarity.size:
                    continue
                first, second = grid.rows[pair], grid.columns[pair]
                kin *= _KINSHIP_BOOST
                similarity += kin
                np.minimum(similarity, 1.0, out=similarity)
                similarity[figure[first, None] & figure[second] & (first[:, None] != second)] = 0.0
                words, other_words = grid.pairs[pair]
                _match_spellings(similarity, words, other_words, np.flatnonzero(name[first]))
                _match_spellings(similarity.T, other_words, words, np.flatnonzero(name[second]))
                forward = _side(similarity, opposed, weights[first])
                scores[part.start + pair] = (forward + _side(similarity.T, opposed.T, weights[second])) / 2
        return scores
