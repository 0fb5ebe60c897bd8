"""Rebuilds the `default` model: python -m training.pairs.default [--keep-adapters]

Its first stage is the shipped `small`, so rebuild that first. The encoders are tuned on the train parts, and
the last stage is fitted on dev pairs. With --keep-adapters, only the last stage is fitted again.
"""

import argparse
from dataclasses import replace

import numpy as np

from paraphrase.models.fitting.from_recipe import fit_on_table
from paraphrase.models.folder import SHIPPED, load_model
from paraphrase.models.recipe import as_recipe
from paraphrase.models.scoring.fitted_classifier import FittedClassifier
from paraphrase.models.scoring.judge import Judge
from paraphrase.networks.cross_encoder.tuned import TunedEncoder
from training.pairs import adapters
from training.pairs.fast import ship
from training.pairs.held_out import all_seen, held_out_for_the_last_stage
from training.pairs.lessons import lessons
from training.pairs.priors import BIAS, sharpened, with_priors
from training.pairs.similarity_round import similarity_lesson
from training.pairs.small import with_shipped_head

_PRIORS = {"cross-encoder.similarity_odds": 0.3, "cross-encoder.paraphrase": -0.105, BIAS: -0.24}
# On the scale of `small`, the pairs that it is sure of would rank below harder ones that the last stage
# accepts. The recipe's limits are on the sharpened scale.
_SHARPENING = 1.3


def fitted(tuned: dict[str, TunedEncoder] | None) -> Judge:
    recipe, held, small = as_recipe("default"), held_out_for_the_last_stage(), load_model("small").judge
    features = with_shipped_head(recipe)
    if tuned:
        features.toolkits["cross-encoder"].tuned = tuned
    else:
        features.toolkits["cross-encoder"].load(SHIPPED / "default" / "sources" / "cross-encoder")
    first_rounds = adapters.english_pairs() + adapters.question_pairs() + adapters.multilingual_pairs()
    later_rounds = [*lessons().values(), similarity_lesson()]
    seen = all_seen(first_rounds.pairs, *(lesson.pairs for lesson in later_rounds))
    table = features.table(held.pairs)
    judge = fit_on_table(recipe, features, table, held.grades, seen)
    # These columns part precise from near. In the detector they cost accuracy on unseen fields.
    fewer = [column for column in recipe.columns if not column.endswith(("precise", "length_ratio"))]
    detector = fit_on_table(replace(recipe, columns=fewer), features, table, held.grades, held.pairs).detector
    detector = with_priors(detector, features.columns, _PRIORS, {BIAS: 0})
    places = np.array([features.columns.index(column) for column in small.features.columns], np.int32)

    def moved(classifier: FittedClassifier) -> FittedClassifier:
        return replace(classifier, places=places[classifier.places])

    screen = sharpened(moved(small.detector), _SHARPENING)
    return replace(judge, detector=detector, screen=screen, screen_grader=moved(small.grader))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep-adapters", action="store_true")
    routes = () if parser.parse_args().keep_adapters else adapters.MIXED_ROUND
    ship(fitted({route: adapters.all_rounds(route) for route in routes}))
