"""Rebuilds the `stacked` model: python -m training.pairs.stacked [--keep-network]

With --keep-network, the shipped BPD-IDE stays. Two others, each trained on half of the pairs, give the
classifier its out-of-fold scores.
"""

import argparse

import numpy as np

from paraphrase.features.stacking import fit_and_score_rest
from paraphrase.holdout import fold_numbers
from paraphrase.models.fitting.from_recipe import features_for, fit_judge, fit_on_table
from paraphrase.models.folder import SHIPPED
from paraphrase.models.recipe import as_recipe
from paraphrase.models.scoring.judge import Judge
from training.data.corpora import Corpus
from training.pairs.fast import news_pairs, other_pairs, ship


def training_pairs() -> Corpus:
    """More of the other pairs would cost accuracy on MSRP."""
    return news_pairs() + other_pairs().sample(3500)


def with_kept_network(corpus: Corpus) -> Judge:
    recipe = as_recipe("stacked")
    features = features_for(recipe, classes=3)
    table = features.table(corpus.pairs, features.toolkits.keys() - features.learning.keys())
    folds = fold_numbers(corpus.pairs, 2)
    for fold in np.unique(folds):
        table[folds == fold] += fit_and_score_rest(features, corpus.pairs, corpus.grades, folds == fold, 0)
    features.toolkits["bpd-ide"].load(SHIPPED / "stacked" / "sources" / "bpd-ide")
    return fit_on_table(recipe, features, table, corpus.grades, corpus.pairs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep-network", action="store_true")
    keeps_network, corpus = parser.parse_args().keep_network, training_pairs()
    ship(
        with_kept_network(corpus)
        if keeps_network
        else fit_judge(as_recipe("stacked"), corpus.pairs, corpus.grades)
    )
