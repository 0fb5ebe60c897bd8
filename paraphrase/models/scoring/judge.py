"""A fitted model at work: pairs in, scores out. It imports neither scikit-learn nor torch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from paraphrase.errors import ParaphraseError
from paraphrase.features.feature_set import FeatureSet
from paraphrase.messages import Message
from paraphrase.models.recipe import Recipe
from paraphrase.models.scoring.correction import Correction, log_odds_of
from paraphrase.models.scoring.fitted_classifier import FittedClassifier
from paraphrase.models.scoring.long_text.weights import passage_weights
from paraphrase.models.scoring.long_text.whole import WholeText, whole_text
from paraphrase.models.scoring.released.long_text import aligned_passages, combined
from paraphrase.models.scoring.scores import Scores, Stage
from paraphrase.pairs import MAX_TEXT_CHARACTERS, Floats, Pair, chunked
from paraphrase.progress import progress_bar
from paraphrase.text.facts.conflicts import decisive_conflicts
from paraphrase.text.language import language_of
from paraphrase.text.preparation import comparable, prepared, visible
from paraphrase.text.tokens import words

# The first preparation whose long texts go through `long_text`.
_ALIGNED_BY_MEANING = 3


def in_fixed_order(pair: Pair) -> Pair:
    """The shorter text first, so that swapping the two changes nothing."""
    first, second = pair
    return pair if (len(first), first) <= (len(second), second) else (second, first)


def pair_hashes(pairs: Sequence[Pair]) -> NDArray[np.uint64]:
    digests = (blake2b("\t".join(in_fixed_order(pair)).encode(), digest_size=8).digest() for pair in pairs)
    return np.frombuffer(b"".join(digests), "<u8")


@dataclass(frozen=True)
class Evidence:
    """For each pair, the passage that scored lowest (a short pair is its own passage).

    `table` has the features of each passage, with its two texts in the fixed order. `adaptation` is how far
    the model's corrections moved each pair's log-odds.
    """

    passages: list[Pair]
    table: Floats
    adaptation: Floats


@dataclass
class Judge:
    """Takes normalised pairs.

    `detector` tells paraphrases from the rest and `grader` precise ones from near ones; `screen` and
    `screen_grader` do the same in a cascade's first stage.

    `typical` is the mean row of features, which reasons are measured from. A text of
    more than `window` characters is judged in passages. `seen` holds hashes of the training pairs.
    An adapted model has `corrections`, which shift the scores of all the rest in turn.
    """

    recipe: Recipe
    features: FeatureSet
    detector: FittedClassifier
    grader: FittedClassifier | None
    screen: FittedClassifier | None
    typical: Floats
    window: int
    languages: list[str]
    seen: NDArray[np.uint64]
    screen_grader: FittedClassifier | None = None
    corrections: tuple[Correction, ...] = ()

    @property
    def classes(self) -> int:
        return 3 if self.grader or any(correction.grader for correction in self.corrections) else 2

    def score(self, pairs: Sequence[Pair]) -> Scores:
        parts = []
        with progress_bar("scoring", total=len(pairs)) as bar:
            for chunk in list(chunked(pairs, self.features.chunk_size, tuple)) or [[]]:
                parts.append(self.weigh(chunk)[0])
                if len(chunk) < len(pairs):
                    bar.update(len(chunk))
        return Scores.joined(parts)

    def score_passages(self, pairs: Sequence[Pair]) -> Scores:
        """No pair is cut, however long."""
        return replace(self, window=MAX_TEXT_CHARACTERS).score(pairs)

    def weigh(self, pairs: Sequence[Pair]) -> tuple[Scores, Evidence]:
        """Score one chunk, and keep what the scores rest on."""
        pairs = [visible(pair, self.recipe.preparation) for pair in pairs]
        wholes = [self._whole_text(pair) for pair in pairs]
        passages = [
            [whole.weakest] if whole else self._released_passages(pair)
            for pair, whole in zip(pairs, wholes, strict=True)
        ]
        rows: dict[Pair | None, int] = {}
        places = [[rows.setdefault(self._to_score(part), len(rows)) for part in found] for found in passages]
        table, probability, precise, stage = self._score_prepared(list(rows))

        ranks = [int(probability[found].argmin()) if len(found) > 1 else 0 for found in places]
        weakest = np.array([found[rank] for found, rank in zip(places, ranks, strict=True)], np.intp)
        unfamiliar = [
            any(text and language_of(text) not in self.languages for text in pair) for pair in pairs
        ]
        scores = Scores(probability[weakest], precise[weakest], stage[weakest], np.array(unfamiliar, bool))
        for row, (found, whole) in enumerate(zip(places, wholes, strict=True)):
            if whole:
                scores.probability[row], scores.precise[row] = whole.probability, whole.precise
            elif len(found) > 1:
                scores.probability[row] = combined(probability[found], passages[row])
                scores.precise[row] = combined(precise[found], passages[row])
        shown = [found[rank] for found, rank in zip(passages, ranks, strict=True)]
        table, unadapted = table[weakest], log_odds_of(scores.probability)
        for correction in self.corrections:
            scores = correction.applied(pairs, scores, self.without_skipped(table, scores))
        return scores, Evidence(shown, table, log_odds_of(scores.probability) - unadapted)

    def without_skipped(self, table: Floats, scores: Scores) -> Floats:
        """The features, with NaN for those that the cascade never worked out."""
        known = table.copy()
        costly = self.features.places_of(self.recipe.costly_toolkits)
        known[np.ix_(np.flatnonzero(scores.stage == Stage.CHEAP_FEATURES), np.array(costly, np.intp))] = (
            np.nan
        )
        return known

    def as_compared(self, passage: Pair) -> Pair:
        """The two texts as the toolkits get them."""
        return in_fixed_order(comparable(passage, self.recipe.preparation))

    def require_classes(self, classes: int) -> None:
        if classes not in (2, 3):
            raise ParaphraseError(Message("expected 2 or 3 classes, got {given}", given=repr(classes)))
        if classes > self.classes:
            raise ParaphraseError(Message("this model was trained on two classes, so it cannot give three"))

    def count_seen(self, pairs: Sequence[Pair]) -> int:
        hashes = pair_hashes([prepared(pair, self.recipe.preparation) for pair in pairs])
        return int(np.isin(hashes, self.seen).sum())

    def _to_score(self, passage: Pair) -> Pair | None:
        """None for a passage that a conflict rejects. It is sought first, as preparing may blur a code."""
        return (
            None
            if self.recipe.reject_conflicts and decisive_conflicts(passage)
            else self.as_compared(passage)
        )

    def _is_long(self, pair: Pair) -> bool:
        if max(map(len, pair)) <= self.window or _plain_stage(pair) != Stage.ALL_FEATURES:
            return False
        # Recorded translations are of whole texts.
        return not any(engine.startswith("memory:") for engine in self.features.translators)

    def _whole_text(self, pair: Pair) -> WholeText | None:
        if self.recipe.preparation < _ALIGNED_BY_MEANING or not self._is_long(pair):
            return None
        ordered, unadapted = in_fixed_order(pair), replace(self, corrections=())
        whole = whole_text(ordered, unadapted.score_passages, passage_weights(self.features))
        return whole if not whole or ordered == pair else whole._replace(weakest=whole.weakest[::-1])

    def _released_passages(self, pair: Pair) -> list[Pair]:
        if self.recipe.preparation >= _ALIGNED_BY_MEANING or not self._is_long(pair):
            return [pair]
        ordered = in_fixed_order(pair)
        return [passage if ordered == pair else passage[::-1] for passage in aligned_passages(ordered)]

    def _score_prepared(self, passages: list[Pair | None]) -> tuple[Floats, Floats, Floats, NDArray[np.int8]]:
        stage = np.array([_plain_stage(pair) if pair else Stage.CONFLICT for pair in passages], np.int8)
        pairs = [pair or ("", "") for pair in passages]
        probability = (stage == Stage.SAME_TEXT).astype(float)
        precise, table = probability.copy(), np.zeros((len(pairs), len(self.features.columns)))
        rows = np.flatnonzero(stage == Stage.ALL_FEATURES)
        toolkits = set(self.features.toolkits)
        if self.screen and len(rows):
            table[rows] = self.features.table(
                [pairs[row] for row in rows], toolkits - set(self.recipe.costly_toolkits)
            )
            probability[rows] = self.screen.probability(table[rows])
            is_settled = self.is_settled(probability[rows], table[rows], [pairs[row] for row in rows])
            settled = rows[is_settled]
            stage[settled] = Stage.CHEAP_FEATURES
            if self.screen_grader:
                precise[settled] = self.screen_grader.probability(table[settled])
            rows, toolkits = rows[~is_settled], set(self.recipe.costly_toolkits)
        if len(rows):
            table[rows] += self.features.table([pairs[row] for row in rows], toolkits)
            probability[rows] = self.detector.probability(table[rows])
            if self.grader:
                precise[rows] = self.grader.probability(table[rows])
        return table, probability, precise, stage

    def is_settled(self, probability: Floats, table: Floats, pairs: Sequence[Pair] = ()) -> NDArray[np.bool_]:
        """Which pairs the cascade's first stage is sure enough of."""
        is_rejected = probability < self.recipe.settle_below
        if self.recipe.settle_overlap < 1:  # Words alone can miss a negation among many that are shared.
            overlap = table[:, self.features.columns.index("lexical.rare_overlap")]
            is_rejected &= overlap < self.recipe.settle_overlap
        if column := self.recipe.settle_rejections_by:
            is_rejected |= (probability < 0.5) & (table[:, self.features.columns.index(column)] > 0)
        is_accepted = probability > self.recipe.settle_above
        for row in np.flatnonzero(is_accepted).tolist() if pairs and self.recipe.near_copy < 1 else ():
            # Among many shared words, the first stage can overlook the one that changes the meaning.
            shared = Indel.normalized_similarity(*(words(text.lower()) for text in pairs[row]))
            is_accepted[row] = not self.recipe.near_copy <= shared < 1
        return is_rejected | is_accepted


def _plain_stage(pair: Pair) -> Stage:
    first, second = pair
    if not first or not second:
        return Stage.EMPTY_TEXT
    return Stage.SAME_TEXT if first.lower() == second.lower() else Stage.ALL_FEATURES
