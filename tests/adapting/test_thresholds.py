import numpy as np
import pytest

from paraphrase.models.fitting.thresholds import Target, choose_threshold
from paraphrase.models.scoring.correction import probability_of


def scored(count, seed, confidence=1.0):
    """Labels, and a model's probabilities for them, which are calibrated if `confidence` is 1."""
    random = np.random.default_rng(seed)
    odds = random.normal(0, 3, count)
    return random.random(count) < probability_of(odds), probability_of(confidence * odds)


def reached(metric, count, confidence=1.0):
    """What a target of 0.95 comes to on new pairs, for each of many samples to choose the threshold on."""
    truth, probability = scored(50_000, 1_000, confidence)
    choices = [
        choose_threshold(*scored(count, seed, confidence), Target(metric, 0.95)) for seed in range(100)
    ]
    passed = [probability >= choice.threshold for choice in choices]
    return np.array([(truth[one] if metric == "precision" else one[truth]).mean() for one in passed])


@pytest.mark.parametrize("metric", ["precision", "recall"])
def test_a_target_holds_on_new_pairs_without_much_to_spare(metric):
    figures = reached(metric, 200)
    assert 0.945 < figures.mean() < 0.98 and np.mean(figures >= 0.92) >= 0.85


@pytest.mark.parametrize("confidence", [0.3, 3])
def test_many_labels_overrule_a_model_that_is_badly_calibrated(confidence):
    assert reached("precision", 2_000, confidence).mean() == pytest.approx(0.95, abs=0.01)


def test_equal_scores_pass_or_fail_together():
    truth, probability = np.repeat([True, True, False], [40, 10, 10]), np.repeat([0.99, 0.98], [40, 20])
    choice = choose_threshold(truth, probability, Target("precision", 0.95))
    assert (choice.found, choice.accepted, choice.doubt) == (40, 40, None)


@pytest.mark.parametrize("metric", ["precision", "recall"])
def test_too_few_labels_are_warned_of(metric):
    choice = choose_threshold(np.repeat([True, False], 8), np.repeat([0.99, 0.01], 8), Target(metric, 0.95))
    assert choice.found == 8 and f"cannot confirm a {metric} of 0.95" in choice.doubt
