"""The `stacked` model: Kravchenko's toolkits and BPD-IDE under one classifier."""

from dataclasses import replace
from pathlib import Path

from paraphrase.models.fitting.from_recipe import fit_judge
from paraphrase.models.recipe import as_recipe
from training.data.corpora import is_sample
from training.pairs.fast import news_pairs, other_pairs
from training.pairs.shipping import ship


def build(out: Path) -> None:
    # More of the other pairs would cost accuracy on MSRP.
    recipe, corpus = as_recipe("stacked"), news_pairs() + other_pairs().sample(3500)
    if is_sample():
        brief = {"bpd-ide": {"optimiser": "random", "epochs": 1}}
        recipe, corpus = replace(recipe, folds=2, settings=recipe.settings | brief), corpus.sample(60)
    ship(fit_judge(recipe, corpus.pairs, corpus.grades), out)
