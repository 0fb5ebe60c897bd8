"""Rebuilds the `small` model: python -m training.pairs.small [--keep-head]

The head learns from the train parts and the teachers, and the classifier from the dev parts.
With --keep-head, the shipped head stays and only the classifier is fitted again.
"""

import argparse
from dataclasses import replace

from paraphrase.encoders.checkpoint import Weights
from paraphrase.features.feature_set import FeatureSet
from paraphrase.features.neural.alignment import SHIPPED_HEAD, Alignment
from paraphrase.models.fitting.from_recipe import features_for, fit_on_table
from paraphrase.models.recipe import Recipe, as_recipe
from paraphrase.models.scoring.judge import Judge
from paraphrase.networks.alignment.settings import Schedule
from paraphrase.networks.alignment.training import train
from training.pairs.fast import ship
from training.pairs.held_out import all_seen, held_out_from_the_head
from training.pairs.kept_vectors import token_vectors
from training.pairs.lessons import Lesson, joined, lessons
from training.pairs.priors import BIAS, with_priors

_MOST_PAIRS = {"forums-en": 5000, "translated-tatoeba": 2000, "unrelated": 3500, "spare-msrp": 0}
_REPEATS = {"rupaws": 2, "generated-en": 2, "generated-ru": 2, "drills-en": 2, "drills-ru": 2}
# Reordered texts are exempt from the first two, and each bias keeps the mean probability as it was.
_PRIORS = {
    "alignment.cosine": 1.0,
    "lexical.soft_overlap": 0.5,
    "order.moved_in_same_words": -0.5,
    "facts.minimal_pair": -2.5,
    BIAS: -1.03,
}
_PRIORS_OF_LONG_STATEMENTS = {
    "alignment.cosine": 2.0,
    "lexical.soft_overlap": 1.5,
    "order.moved_in_same_words": -0.85,
    "alignment.paraphrase": -0.05,
    BIAS: -2.62,
}


def head_lesson() -> Lesson:
    parts = {name: lesson.sample(_MOST_PAIRS.get(name, len(lesson))) for name, lesson in lessons().items()}
    return joined([lesson for name, lesson in parts.items() for _ in range(_REPEATS.get(name, 1))])


def trained_head() -> Weights:
    lesson = head_lesson()
    vectors = token_vectors(text for pair in lesson.pairs for text in pair)
    return train(lesson.pairs, lesson.targets, vectors, Schedule(), seed=0)


def ship_head(weights: Weights) -> None:
    source = Alignment()
    source.weights = weights
    SHIPPED_HEAD.mkdir(exist_ok=True)
    source.save(SHIPPED_HEAD)


def with_shipped_head(recipe: Recipe) -> FeatureSet:
    features = features_for(recipe, classes=3)
    features.toolkits["alignment"].load(SHIPPED_HEAD)
    return features


def fitted() -> Judge:
    recipe, held = as_recipe("small"), held_out_from_the_head()
    features = with_shipped_head(recipe)
    seen = all_seen(head_lesson().pairs)
    judge = fit_on_table(recipe, features, features.table(held.pairs), held.grades, seen)
    detector = with_priors(judge.detector, features.columns, _PRIORS, _PRIORS_OF_LONG_STATEMENTS)
    return replace(judge, detector=detector)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep-head", action="store_true")
    if not parser.parse_args().keep_head:
        ship_head(trained_head())
    ship(fitted())
