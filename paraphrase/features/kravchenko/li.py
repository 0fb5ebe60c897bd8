"""Sentence similarity from semantic nets and corpus statistics (Li and others, 2006)."""

import math
from collections.abc import Sequence

import numpy as np

from paraphrase.features.kravchenko.information import information
from paraphrase.features.kravchenko.word_grids import share, word_grids
from paraphrase.pairs import Floats, Pair
from paraphrase.text.knowledge.stopwords import STOP_WORDS
from paraphrase.text.knowledge.wordnet.similarity import path_and_depth
from paraphrase.text.ragged import Ids
from paraphrase.text.terms import terms

# The paper's constants.
_MEANING_THRESHOLD = 0.2
_ORDER_THRESHOLD = 0.4
_MEANING_SHARE = 0.85


def _length(vector: Floats) -> float:
    return math.sqrt((vector * vector).sum())


def _cosine(first: Floats, second: Floats) -> float:
    return share((first * second).sum(), _length(first) * _length(second))


def _scores(similarity: Floats, first: Ids, second: Ids, weights: Floats) -> tuple[float, float]:
    """Both texts become vectors over their joint words: the first text's, then the second's new ones."""
    if not similarity.size:
        return 0.0, 0.0
    same = first[:, None] == second
    new = ~same.any(axis=0)
    similarity[same] = 2.0  # So that a word's closest match is itself, and not a synonym.
    in_first = np.concatenate([np.arange(len(first)), similarity.argmax(axis=0)[new]])
    in_second = np.concatenate([similarity.argmax(axis=1), np.flatnonzero(new)])
    links = np.minimum(similarity[in_first, in_second], 1.0)
    joint_weights = weights[np.concatenate([first, second[new]])]
    of_first = np.arange(len(links)) < len(first)

    meanings, weighted, orders = [], [], []
    for words, closest, own in (first, in_first, of_first), (second, in_second, ~of_first):
        likeness = np.where(own, 1.0, links)
        meanings.append(likeness * (likeness > _MEANING_THRESHOLD))
        weighted.append(meanings[-1] * joint_weights * weights[words[closest]])
        orders.append((closest + 1.0) * (likeness > _ORDER_THRESHOLD))
    order = (1 - _MEANING_SHARE) * (1 - _length(orders[0] - orders[1]) / _length(orders[0] + orders[1]))
    return _MEANING_SHARE * _cosine(*meanings) + order, _MEANING_SHARE * _cosine(*weighted) + order


class Li:
    """Meaning and word order together: as it is, and with words weighted by their information content."""

    columns = ("plain", "weighted")

    def score(self, pairs: Sequence[Pair]) -> Floats:
        rows = []
        for _, grid in word_grids(pairs, lambda text: list(dict.fromkeys(terms(text)))):
            weights = information(grid.words)
            # Function words stay, as in the paper, but match only themselves: "in" must not match "inch".
            content = np.array([word not in STOP_WORDS for word in grid.words], bool)
            for pair, similarity in enumerate(grid.matrices(path_and_depth(grid))):
                first, second = grid.rows[pair], grid.columns[pair]
                similarity *= content[first, None] & content[second]
                rows.append(_scores(similarity, first, second, weights))
        return np.array(rows).reshape(len(pairs), len(self.columns))
