"""Tunes the two cross-encoders of the `default` model: python -m training.pairs.adapters english|multilingual

Each is tuned in rounds, and every round repeats some earlier pairs so that they are not forgotten. A finished
round stays in the cache, where `training.pairs.default` finds it.
"""

import sys

from paraphrase.encoders.checkpoint import Weights, find_checkpoint
from paraphrase.networks.cross_encoder.training import tune
from paraphrase.networks.cross_encoder.tuned import (
    ENGLISH_ENCODER,
    MULTILINGUAL_ENCODER,
    TunedEncoder,
    Tuning,
)
from training.data.corpora import Corpus, msrp, paraphraser, paws, stsb
from training.data.model_labelled_sets import apart_from_meaning
from training.data.only_facts import with_facts_counted
from training.generated import drills, generated_pairs
from training.generated.forums import english_questions
from training.pairs.lessons import Lesson, joined, lessons
from training.pairs.similarity_round import similarity_lesson

# The mixed round: so many pairs of each lesson, sized to about a quarter of an hour on two cores.
MIXED_ROUND = {
    "english": {
        **{"quora": 4500, "stsb-en-en": 3600, "mined-en": 1000, "requests": 1200, "mined-questions": 250},
        **{"msrp": 1700, "paws": 1200, "generated-en": 1500, "drills-en": 400, "forums-en": 1000},
        **{"tatoeba-en": 500, "translators-en": 150, "simplified-en": 100, "unrelated-en": 300},
        **{"notation-en": 250, "emoji-en": 150, "greetings-en": 200, "templates-en": 80},
    },
    "multilingual": {
        **{"rupaws": 2400, "swaps-ru": 100, "paraphraser": 2400, "generated-ru": 900, "generated-mixed": 200},
        **{"drills-ru": 400, "stsb-ru-ru": 400, "stsb-ru-en": 500, "tatoeba-ru": 250, "translated-news": 60},
        **{"mined-ru": 200, "notation-ru": 200, "emoji-ru": 80, "greetings-ru": 120, "templates-ru": 50},
    },
}
_LATER_TUNING = {
    "english": Tuning(epochs=1, learning_rate=4e-4, frozen_layers=2, batch_size=24),
    "multilingual": Tuning(epochs=1, learning_rate=5e-4, frozen_layers=6, one_order=True),
}
_ENCODERS = {"english": ENGLISH_ENCODER, "multilingual": MULTILINGUAL_ENCODER}


def english_pairs() -> Corpus:
    news = msrp("train") + msrp("train") + msrp("train")
    corpus = with_facts_counted(news + paws("train").sample(5500) + stsb("train").sample(2500))
    return apart_from_meaning(corpus + generated_pairs("en", "train") + drills("en"))


def question_pairs() -> Corpus:
    questions = apart_from_meaning(english_questions("train"))
    duplicates, others = questions.where(questions.grades > 0), questions.where(questions.grades <= 0)
    balanced = duplicates + duplicates + others.sample(len(duplicates) * 5 // 2)
    return balanced + english_pairs().sample(5000)


def multilingual_pairs() -> Corpus:
    news = paraphraser("train") + paraphraser("train")
    others = stsb("train", "ru", "ru").sample(400, seed=1) + stsb("train", "ru", "en").sample(1400, seed=2)
    generated = generated_pairs("ru", "train").sample(4200) + generated_pairs("mixed", "train").sample(1200)
    return apart_from_meaning(with_facts_counted(news + others) + generated + drills("ru"))


def mixed_lesson(route: str) -> Lesson:
    unrelated = lessons()["unrelated"]
    english = [row for row, pair in enumerate(unrelated.pairs) if "".join(pair).isascii()]
    offered = lessons() | {
        "unrelated-en": unrelated.rows(english),
        "msrp": lessons()["msrp"] + lessons()["spare-msrp"],
    }
    return joined([offered[name].sample(size, seed=1) for name, size in MIXED_ROUND[route].items()])


def first_rounds(route: str) -> Weights:
    """From the labels alone."""

    def tuned(corpus: Corpus, rate: float, frozen: int, start: Weights | None = None) -> Weights:
        tuning = Tuning(epochs=1, learning_rate=rate, frozen_layers=frozen)
        return tune(find_checkpoint(_ENCODERS[route]), corpus.pairs, corpus.grades, tuning, 0, start).weights

    if route == "multilingual":
        return tuned(multilingual_pairs(), 6e-4, 6)
    first = tuned(english_pairs(), 7e-4, 2)
    second = tuned(question_pairs(), 4e-4, 2, first)
    # Two thirds of the way keep most of the gain on questions, and on dev lose next to nothing on news.
    return {name: (first[name] + 2 * part) / 3 for name, part in second.items()}


def later_round(route: str, lesson: Lesson, start: Weights) -> TunedEncoder:
    """From the labels and the teachers, with graded similarity."""
    return tune(
        find_checkpoint(_ENCODERS[route]), lesson.pairs, lesson.targets, _LATER_TUNING[route], 0, start
    )


def all_rounds(route: str) -> TunedEncoder:
    encoder = later_round(route, mixed_lesson(route), first_rounds(route))
    return later_round(route, similarity_lesson(), encoder.weights) if route == "english" else encoder


if __name__ == "__main__":
    all_rounds(sys.argv[1])
