"""The scores, and the choice of whether to parse."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from paraphrase.errors import ParaphraseError, warn
from paraphrase.features.kravchenko.bleu import bleu_scores, count_grams
from paraphrase.features.kravchenko.information import information
from paraphrase.features.kravchenko.semilar import dependencies
from paraphrase.features.kravchenko.semilar.matching import corley_mihalcea, greedy, optimal
from paraphrase.features.kravchenko.word_grids import word_grids
from paraphrase.pairs import Floats, Pair
from paraphrase.text.grid import WordGrid
from paraphrase.text.knowledge.lsa import space
from paraphrase.text.knowledge.wordnet.similarity import lin, wu_palmer
from paraphrase.text.terms import content_terms, terms

LIN_THRESHOLD = 0.3
_LSA_THRESHOLD = 0.5


def greedy_lin(grid: WordGrid) -> list[float]:
    return [greedy(similarity, LIN_THRESHOLD) for similarity in grid.matrices(lin(grid))]


def _corley_mihalcea(grid: WordGrid) -> list[float]:
    weights = information(grid.words)
    return [
        corley_mihalcea(similarity, weights[grid.rows[pair]], weights[grid.columns[pair]])
        for pair, similarity in enumerate(grid.matrices(wu_palmer(grid)))
    ]


@cache
def _warn_of_missing_parser() -> None:
    warn(
        f"semilar has no parser, and leaves out its dependency score; to have it, run {dependencies.INSTALL}"
    )


class Semilar:
    """`parse` says whether to give the dependency score. By default it is given if a parser is installed."""

    def __init__(self, parse: bool | None = None) -> None:
        if parse is not None and not isinstance(parse, bool):
            raise ParaphraseError(f"semilar's parse must be true or false, not {parse!r}")
        self.parse = parse is not False and dependencies.parser_is_installed()
        if parse and not self.parse:
            raise ParaphraseError(f"semilar's dependency score needs a parser: run {dependencies.INSTALL}")
        if parse is None and not self.parse:
            _warn_of_missing_parser()

    @property
    def columns(self) -> tuple[str, ...]:
        return ("greedy_lin", "corley_mihalcea", "optimal_lsa", "lsa", "bleu") + ("dependency",) * self.parse

    def score(self, pairs: Sequence[Pair]) -> Floats:
        scores = np.zeros((len(pairs), len(self.columns)))
        for part, grid in word_grids(pairs, content_terms):
            scores[part, 0] = greedy_lin(grid)
            scores[part, 1] = _corley_mihalcea(grid)
            scores[part, 2] = [optimal(matrix, _LSA_THRESHOLD) for matrix in space().word_similarities(grid)]
            scores[part, 3] = list(space().text_similarities(grid))
        grams = lru_cache(maxsize=1024)(lambda text: count_grams(terms(text)))
        scores[:, 4] = [bleu_scores(grams(first), grams(second))[-1] for first, second in pairs]
        if self.parse:
            scores[:, 5] = dependencies.dependency_similarity(pairs)
        return scores
