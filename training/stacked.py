"""Rebuilds the `stacked` model, on the same pairs as `fast`: python -m training.stacked"""

from paraphrase.models.fitting import fit_judge
from paraphrase.models.recipe import as_recipe
from training.fast import ship, training_pairs

if __name__ == "__main__":
    corpus = training_pairs()
    ship(fit_judge(as_recipe("stacked"), corpus.pairs, corpus.grades))
