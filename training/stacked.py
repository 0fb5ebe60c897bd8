"""Rebuilds the `stacked` model: python -m training.stacked"""

from paraphrase.models.fitting import fit_judge
from paraphrase.models.recipe import as_recipe
from training.corpora import Corpus, msrp, paraphraser
from training.fast import changed_facts, clear_cases, ship
from training.only_facts import with_facts_counted


def training_pairs() -> Corpus:
    """The whole train splits. In cross-validation on them, more of the other pairs cost accuracy on MSRP."""
    news = paraphraser("train") + paraphraser("dev") + msrp("train") + msrp("dev")
    others = clear_cases("en", "en").sample(300) + clear_cases("ru", "en").sample(300)
    return with_facts_counted(news + others + changed_facts().sample(500))


if __name__ == "__main__":
    corpus = training_pairs()
    ship(fit_judge(as_recipe("stacked"), corpus.pairs, corpus.grades))
