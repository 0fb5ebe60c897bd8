import numpy as np
import pytest
from scipy.stats import binomtest

from paraphrase.evaluation.metrics import suggest_threshold, summary
from paraphrase.models.fitting.intervals import paired_difference, wilson_interval

TRUTH = np.array([0, 0, 0, 1, 0, 1, 1, 1]) > 0
PROBABILITY = np.array([0.1, 0.1, 0.3, 0.3, 0.7, 0.7, 0.9, 0.9])


def test_figures_of_a_worked_example():
    figures = summary(
        np.array([0, 0, 3, 3, 3]), np.array([0, 3, 3, 3, 0]), np.array([0.1, 0.7, 0.9, 0.9, 0.3])
    )
    expected = {"accuracy": 0.6, "precision": 2 / 3, "recall": 2 / 3, "f1": 2 / 3, "macro_f1": 7 / 12}
    expected |= {"g_mean": (1 / 3) ** 0.5, "roc_auc": 5 / 6, "calibration_error": (0.1 + 0.7 + 0.2 + 0.7) / 5}
    assert {name: figures[name] for name in expected} == pytest.approx(expected)


def test_one_class_leaves_some_figures_empty():
    figures = summary(np.array([3, 3]), np.array([3, 0]), np.array([0.9, 0.2]))
    assert (figures["accuracy"], figures["roc_auc"], figures["g_mean"]) == (0.5, None, None)


@pytest.mark.parametrize(("right", "count"), [(0, 5), (5, 5), (1443, 1924)])
def test_the_interval_is_wilsons(right, count):
    expected = binomtest(right, count).proportion_ci(method="wilson")
    assert wilson_interval(right, count) == pytest.approx(tuple(expected), abs=1e-6)


def test_the_paired_interval_covers_the_true_difference():
    random = np.random.default_rng(0)
    covered = []
    for _ in range(1000):
        outcome = random.choice(4, 300, p=[0.7, 0.08, 0.05, 0.17])  # Both, first, second, neither.
        found = paired_difference(outcome < 2, outcome % 2 == 0)
        covered.append(found["difference_low"] <= 0.03 <= found["difference_high"])
    assert np.mean(covered) == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize(
    ("precision", "recall", "expected"),
    [(0.9, None, (0.8, 1, 0.5)), (0.75, None, (0.5, 0.75, 0.75)), (None, 1, (0.2, 2 / 3, 1))],
)
def test_a_suggested_threshold_gives_what_was_asked(precision, recall, expected):
    assert suggest_threshold(TRUTH, PROBABILITY, precision, recall) == pytest.approx(expected)


def test_no_threshold_is_suggested_where_none_will_do():
    assert suggest_threshold(~TRUTH, PROBABILITY, 0.99, None) is None
