"""Why a model said what it did, from the same features that gave the verdict."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paraphrase.features.words.lexical.comparison import compare
from paraphrase.models.scoring.differences import differences
from paraphrase.models.scoring.fitted_classifier import FittedClassifier
from paraphrase.models.scoring.judge import Judge, in_fixed_order
from paraphrase.models.scoring.scores import DEFAULT_THRESHOLD, Scores, Stage
from paraphrase.models.scoring.word_pairs import WordPairs, word_pairs
from paraphrase.pairs import Floats, Pair
from paraphrase.text.facts.conflicts import Conflict
from paraphrase.text.preparation import comparable, visible

_ENTAILMENT = ("cross-encoder.first_entails_second", "cross-encoder.second_entails_first")
_COVERAGE = ("alignment.covered_1", "alignment.covered_2")
_GAP_IN_COVERAGE = 0.25


@dataclass(frozen=True)
class Explanation:
    """The reasons for one pair's score.

    `texts` are what the other fields speak of: the two texts as they were read or, of long ones, the
    `passages` that agree least. `differences` are the `conflicts`, by their places in those.
    `adds` is 1 or 2 if that text only adds to the other. `effects` says how far each toolkit moved the
    log-odds from `typical`, which is that of an average training pair, and then how far any adaptation did.
    """

    probability: float
    stage: str
    texts: Pair
    passages: Pair | None
    aligned: list[tuple[str, str]]
    only_in_first: list[str]
    only_in_second: list[str]
    differences: list[Conflict]
    conflicts: list[str]
    adds: int | None
    effects: dict[str, float]
    typical: float | None


def explain(
    judge: Judge, pairs: Sequence[Pair], threshold: float = DEFAULT_THRESHOLD
) -> tuple[Scores, list[Explanation]]:
    """The reasons are for the verdict at `threshold`."""
    scores, evidence = judge.weigh(pairs)
    compared = [comparable(passage, judge.recipe.preparation) for passage in evidence.passages]
    explanations = []
    for row, comparison in enumerate(compare(compared)):
        stage, texts, features = Stage(scores.stage[row]), evidence.passages[row], evidence.table[row]
        classifier = {Stage.ALL_FEATURES: judge.detector, Stage.CHEAP_FEATURES: judge.screen}.get(stage)
        found = differences(judge, texts, scores.probability[row] < threshold) if all(texts) else []
        paired = word_pairs(texts, comparison, found)
        adds = None
        if classifier and all(conflict.kind == "detail" for conflict in found):
            adds = _side_that_adds(
                judge, paired, features, stage, swapped=in_fixed_order(compared[row]) != compared[row]
            )
        effects = _effects(judge, classifier, features) if classifier else {}
        if classifier and judge.corrections:
            effects["adaptation"] = float(evidence.adaptation[row])
        explanations.append(
            Explanation(
                probability=float(scores.probability[row]),
                stage=stage.label,
                texts=texts,
                passages=None if texts == visible(pairs[row], judge.recipe.preparation) else texts,
                **paired._asdict(),
                differences=found,
                conflicts=[_in_plain_words(texts, conflict) for conflict in found],
                adds=adds,
                effects=effects,
                typical=float(classifier.log_odds(_typical(judge, features)[None])[0])
                if classifier
                else None,
            )
        )
    return scores, explanations


def _in_plain_words(texts: Pair, conflict: Conflict) -> str:
    first, second = texts[0][slice(*conflict.first)], texts[1][slice(*conflict.second)]
    if first and second:
        return f"{conflict.kind}: {first} against {second}"
    return f'{conflict.kind}: "{first or second}" only in text {1 if first else 2}'


def _side_that_adds(
    judge: Judge, paired: WordPairs, features: Floats, stage: Stage, swapped: bool
) -> int | None:
    """By entailment or coverage where the model has them, and otherwise by the words left over."""
    sides, columns = (
        (paired.only_in_first, paired.only_in_second)[:: -1 if swapped else 1],
        judge.features.columns,
    )
    says_more = list(map(bool, sides))
    if _COVERAGE[0] in columns:
        gap = features[columns.index(_COVERAGE[1])] - features[columns.index(_COVERAGE[0])]
        says_more = [gap > 0, gap < 0] if abs(gap) > _GAP_IN_COVERAGE else says_more
    elif _ENTAILMENT[0] in columns and stage == Stage.ALL_FEATURES:
        says_more = [features[columns.index(column)] > 0.5 for column in _ENTAILMENT]
    if says_more[0] == says_more[1] or not sides[int(says_more[1])]:
        return None
    return 1 if says_more[0] != swapped else 2


def _typical(judge: Judge, features: Floats) -> Floats:
    """The average training pair, on this pair's side of the recipe's split: the sides' weights differ."""
    is_split = np.array(judge.features.columns) == judge.recipe.split_by
    return np.where(is_split, features, judge.typical)


def _effects(judge: Judge, classifier: FittedClassifier, features: Floats) -> dict[str, float]:
    """Shapley values: each toolkit's mean effect over every order of putting the toolkits' scores in."""
    places = {name: judge.features.places_of([name]) for name in judge.features.toolkits}
    places = {name: found for name, found in places.items() if np.isin(found, classifier.places).any()}
    subsets = np.arange(2 ** len(places))
    present = (subsets[:, None] >> np.arange(len(places))) % 2 == 1
    table = np.tile(_typical(judge, features), (len(subsets), 1))
    for toolkit, columns in enumerate(places.values()):
        table[np.ix_(present[:, toolkit], columns)] = features[columns]
    odds, sizes = classifier.log_odds(table), present.sum(axis=1)
    weights = np.array([1 / (len(places) * math.comb(len(places) - 1, size)) for size in range(len(places))])
    effects = {}
    for toolkit, name in enumerate(places):
        without = subsets[~present[:, toolkit]]
        effects[name] = float(weights[sizes[without]] @ (odds[without + 2**toolkit] - odds[without]))
    return effects
