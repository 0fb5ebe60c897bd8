"""Why a model said what it did, from the same features that gave the verdict."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paraphrase.features.words.facts import conflicts_in
from paraphrase.features.words.lexical.comparison import Comparison, Conflict, compare
from paraphrase.models.scoring.fitted_classifier import FittedClassifier
from paraphrase.models.scoring.judge import Judge
from paraphrase.models.scoring.scores import Scores, Stage
from paraphrase.pairs import Floats, Pair
from paraphrase.text.facts import facts_in, unmatched_facts
from paraphrase.text.preparation import comparable, visible

_ENTAILMENT = ("cross-encoder.first_entails_second", "cross-encoder.second_entails_first")
_COVERAGE = ("alignment.covered_1", "alignment.covered_2")
_GAP_IN_COVERAGE = 0.25
# What the `facts` toolkit's kinds of conflict are called in reasons.
_SHOWN_AS = {"amount": "number", "time": "number", "unit": "number", "relative date": "date"}


@dataclass(frozen=True)
class Explanation:
    """The reasons for one pair's score.

    For long texts, `passages` are the two that agree least, and the fields after it speak of those.
    `adds` is 1 or 2 if that text only adds to the other. `effects` says how far each toolkit moved the
    log-odds from `typical`, which is that of an average training pair, and then how far any adaptation did.
    """

    probability: float
    stage: str
    passages: Pair | None
    aligned: list[tuple[str, str]]
    only_in_first: list[str]
    only_in_second: list[str]
    conflicts: list[str]
    adds: int | None
    effects: dict[str, float]
    typical: float | None


def explain(judge: Judge, pairs: Sequence[Pair]) -> tuple[Scores, list[Explanation]]:
    scores, evidence = judge.weigh(pairs)
    compared = [judge.as_compared(passage) for passage in evidence.passages]
    explanations = []
    for row, comparison in enumerate(compare(compared)):
        stage, passages, features = Stage(scores.stage[row]), evidence.passages[row], evidence.table[row]
        swapped = compared[row] != comparable(passages, judge.recipe.preparation)
        conflicts = _conflicts(judge, comparison, compared[row]) if stage != Stage.SAME_TEXT else []
        sides = [comparison.first, comparison.second][:: -1 if swapped else 1]
        only = [[side.reading.written[lemma] for lemma in side.unmatched] for side in sides]
        classifier = {Stage.ALL_FEATURES: judge.detector, Stage.CHEAP_FEATURES: judge.screen}.get(stage)
        adds = _side_that_adds(judge, comparison, features, stage) if classifier and not conflicts else None
        effects = _effects(judge, classifier, features) if classifier else {}
        if classifier and judge.corrections:
            effects["adaptation"] = float(evidence.adaptation[row])
        explanations.append(
            Explanation(
                probability=float(scores.probability[row]),
                stage=stage.label,
                passages=None if passages == visible(pairs[row], judge.recipe.preparation) else passages,
                aligned=[words[::-1] if swapped else words for words in comparison.aligned_words()],
                only_in_first=only[0],
                only_in_second=only[1],
                conflicts=[_in_plain_words(conflict, swapped) for conflict in conflicts],
                adds=3 - adds if adds and swapped else adds,
                effects=effects,
                typical=float(classifier.log_odds(_typical(judge, features)[None])[0])
                if classifier
                else None,
            )
        )
    return scores, explanations


def _in_plain_words(conflict: Conflict, swapped: bool) -> str:
    first, second = (", ".join(words) for words in conflict[1:][:: -1 if swapped else 1])
    if conflict.kind == "negation":
        return f'negation: "{first or second}" only in text {1 if first else 2}'
    return f"{conflict.kind}: {first} against {second}"


def _conflicts(judge: Judge, comparison: Comparison, pair: Pair) -> list[Conflict]:
    """Where the model compares facts by value, those stand in for the comparison of their words."""
    if "facts" not in judge.features.toolkits:
        return comparison.conflicts
    by_value = [
        conflict._replace(kind=_SHOWN_AS.get(conflict.kind, conflict.kind)) for conflict in conflicts_in(pair)
    ]
    # Where the words already show a differing figure, they say it more briefly.
    plain = {conflict.kind for conflict in comparison.conflicts if _is_in_figures(conflict)}
    superseded = {conflict.kind for conflict in by_value} - {"opposites", "negation"} - plain
    if not all(unmatched_facts(pair)) and all(map(facts_in, pair)):
        superseded.add("number")
    by_words = [conflict for conflict in comparison.conflicts if conflict.kind not in superseded]
    kinds = {conflict.kind for conflict in by_words}
    return [conflict for conflict in by_value if conflict.kind not in kinds] + by_words


def _is_in_figures(conflict: Conflict) -> bool:
    return all(word.isdecimal() for word in conflict.first + conflict.second)


def _side_that_adds(judge: Judge, comparison: Comparison, features: Floats, stage: Stage) -> int | None:
    """By entailment or coverage where the model has them, and otherwise by the words left over."""
    sides, columns = (comparison.first, comparison.second), judge.features.columns
    says_more = [bool(side.unmatched) for side in sides]
    if _COVERAGE[0] in columns:
        gap = features[columns.index(_COVERAGE[1])] - features[columns.index(_COVERAGE[0])]
        says_more = [gap > 0, gap < 0] if abs(gap) > _GAP_IN_COVERAGE else says_more
    elif _ENTAILMENT[0] in columns and stage == Stage.ALL_FEATURES:
        says_more = [features[columns.index(column)] > 0.5 for column in _ENTAILMENT]
    if says_more[0] == says_more[1] or not sides[int(says_more[1])].unmatched:
        return None
    return 1 if says_more[0] else 2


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
