"""How a shipped model's score is weighed against the doubted words, and where the thresholds go."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from paraphrase.models.folder import SHIPPED, load_model
from paraphrase.models.scoring.long_text.verdicts import with_margins
from paraphrase.models.scoring.long_text.weights import (
    WORDS_FILE,
    PassageWeights,
    WordClassifier,
    ceiling,
    passage_signs,
    weights_file,
)
from paraphrase.models.scoring.scores import Scores, Stage
from training.changes.examples import Example, examples
from training.places import place

# The share of the dev documents that each model scores. Cross-encoders are slow.
SHARES = {"fast": 1.0, "small": 0.5, "default": 0.35}
# The shares of faithful passages that may be listed, and of faithful texts that may fail with no conflict.
_LISTED_TRANSLATIONS, _LISTED_REWRITES = 0.045, 0.06
_FAILED = 0.07
_MARGINS = np.arange(-2, 1.05, 0.1).round(1).tolist()


def build(model: str, out: Path) -> None:
    found = examples("dev", SHARES[model])
    folder = place(out, SHIPPED / model)
    judge = load_model(folder if (folder / "model.json").exists() else model).judge
    scores = judge.score_passages([each.pair for each in found])
    fitted(found, WordClassifier(place(out, WORDS_FILE)), scores).save(place(out, weights_file(model)))


def fitted(found: list[Example], words: WordClassifier, scores: Scores) -> PassageWeights:
    evidence = [each.evidence for each in found]
    signs = list(map(passage_signs, evidence, words.log_odds(evidence), scores.probability))
    table = np.array([list(row.values()) for row in signs])
    is_faithful, is_open = np.array([not each.edit for each in found]), scores.stage > Stage.SAME_TEXT
    regression = LogisticRegression(max_iter=1000).fit(table[is_open], is_faithful[is_open])
    odds = np.where(is_open, regression.decision_function(table), np.where(scores.stage < 0, -9, 9))
    odds[is_open & (np.array(list(map(ceiling, evidence, signs))) < 0)] = -9

    # The threshold goes where the stated share of faithful passages falls below it.
    is_real = is_faithful & [each.source != "near copy" for each in found]
    is_translation = np.array([each.source == "translation" for each in found])
    for_translations = _cut(odds[is_real & is_translation], _LISTED_TRANSLATIONS)
    for_rewrites = _cut(odds[is_real & ~is_translation], _LISTED_REWRITES)
    weights = dict(zip(signs[0], regression.coef_[0].tolist(), strict=True))
    weights["translation"] += for_rewrites - for_translations
    unsure = PassageWeights(weights, float(regression.intercept_[0]) - for_rewrites)

    texts = defaultdict(list)
    for row in np.flatnonzero(is_real & is_open):
        texts[found[row].source, found[row].document].append(unsure.log_odds(evidence[row], signs[row]))
    translations, rewrites = (
        [np.array(text) for (source, _), text in texts.items() if (source == "translation") == wanted]
        for wanted in (True, False)
    )
    return replace(
        unsure, translation_margin=_least_margin(translations), rewrite_margin=_least_margin(rewrites)
    )


def _cut(odds: np.ndarray, share: float) -> float:
    """Conflicts and the model's own rejections use up the share, but never more than half of it."""
    weighed = odds[odds > -9]
    return float(np.quantile(weighed, max(share - 1 + len(weighed) / len(odds), share / 2)))


def _least_margin(texts: list[np.ndarray]) -> float:
    def fails(margin: float) -> float:
        return float(np.mean([with_margins(text, margin).min() < 0 for text in texts]))

    return next((margin for margin in _MARGINS if fails(margin) <= _FAILED), _MARGINS[-1])
