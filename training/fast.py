"""Rebuilds the `fast` model: python -m training.fast"""

from paraphrase.models.fitting import fit_judge
from paraphrase.models.folder import SHIPPED, save_model
from paraphrase.models.recipe import as_recipe
from paraphrase.pairs import CLASSES
from training.corpora import msrp, paraphraser, stsb

if __name__ == "__main__":
    corpus = paraphraser("train") + msrp("train") + stsb("train")
    judge = fit_judge(as_recipe("fast"), corpus.pairs, corpus.grades)
    save_model(judge, SHIPPED / "fast", [grade.label for grade in CLASSES[2]])
