import numpy as np

from training.reuse.monotonic import fit_monotonic


def test_a_score_follows_each_direction_even_against_the_data():
    chance = np.random.default_rng(0)
    table = chance.normal(size=(600, 3))
    labels = (table[:, 0] - table[:, 1] - table[:, 2] > 0).astype(float)
    classifier = fit_monotonic(table, labels, np.ones(600), [1, -1, 1], linear_share=0.5, trees=10)
    changes = [classifier.log_odds(table + step) - classifier.log_odds(table) for step in np.eye(3)]
    assert changes[0].min() > 0 > changes[1].max()
    assert changes[2].min() >= 0
    assert ((classifier.log_odds(table) > 0) == labels).mean() > 0.7
