"""The pairs that the classifiers of `small` and `default` are fitted on, which their networks never saw."""

from paraphrase.pairs import Pair
from training.data.corpora import Corpus
from training.data.labelled import labelled_parts, sampled

# The most pairs of each dev part. Their balance sets what a probability means across kinds of text.
SIZES = {"paraphraser": 1100, "msrp": 700, "paws": 450, "rupaws": 600, "quora": 1500, "stsb": 1000}
SIZES |= {"generated": 900, "generated-mixed": 250, "forums": 400, "forums-mixed": 80}
SIZES |= {"translators": 80, "tatoeba": 150, "simplified": 50, "translated": 70}
SIZES |= {"notation": 280, "roles": 120, "changes": 300, "emoji": 80, "greetings": 100, "templates": 30}
# The cross-encoders are slow, so the stage above them makes do with fewer.
LAST_STAGE_SIZES = SIZES | {
    "paws": 200,
    "quora": 1000,
    "rupaws": 400,
    "stsb": 300,
    "stsb-en-en": 1000,
    "generated": 400,
}
LAST_STAGE_SIZES |= {
    "generated-mixed": 150,
    "forums": 250,
    "forums-mixed": 40,
    "simplified": 30,
    "tatoeba": 100,
}
LAST_STAGE_SIZES |= {
    "translated": 40,
    "notation": 140,
    "roles": 60,
    "changes": 100,
    "emoji": 50,
    "greetings": 60,
}


def held_out_for_the_last_stage() -> Corpus:
    return sampled(labelled_parts("dev"), LAST_STAGE_SIZES)


def held_out_from_the_head() -> Corpus:
    return sampled(labelled_parts("dev"), SIZES) + labelled_parts("train")["spare-msrp"]


def all_seen(*taught: list[Pair]) -> list[Pair]:
    """Every pair that a model learned from, for its record of them."""
    return [pair for pairs in (held_out_from_the_head().pairs, *taught) for pair in pairs]
