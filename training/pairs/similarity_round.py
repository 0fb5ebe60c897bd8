"""The English cross-encoder's last round, which distils a large teacher's graded similarity.

The earlier rounds take similarity mostly from the verdict, so the two outputs say the same. Here the
similarity learns apart from it, on many kinds of text, while labelled pairs keep the verdict as it was.
"""

from functools import cache
from random import Random

from paraphrase.networks.targets import Targets
from paraphrase.pairs import Pair
from training.data import corpora
from training.data.labelled import as_seen, labelled_parts
from training.pairs import teachers
from training.pairs.lessons import Lesson, joined, stsb_lesson

_SIMILARITY_WEIGHT = 4.0
# So many labelled pairs of each part also get the teacher's similarity.
_GRADED = {"quora": 3000, "msrp": 900, "spare-msrp": 600, "tatoeba-en": 1500, "translators-en": 400}
_GRADED |= {"simplified-en": 400, "forums-en": 600}
# And so many are only repeated, so that they are not forgotten.
_REPEATED = {"msrp": 1200, "spare-msrp": 800, "paws": 1300, "generated-en": 1600, "drills-en": 400}
_REPEATED |= {"changes-en": 400, "forums-en": 500, "notation-en": 250, "roles-en": 200, "emoji-en": 120}
_REPEATED |= {"greetings-en": 200, "templates-en": 80}


def _machine_translated(random: Random) -> list[Pair]:
    """Rough English: ParaPhraser's pairs, and its single headlines, each side by another engine."""
    engines = [
        {row["source"]: row["translation"] for row in corpora.table(f"paraphraser/translations/{name}.tsv")}
        for name in corpora.RECORDED_ENGINES
    ]
    pairs = [pair for pair in corpora.paraphraser("train").pairs if engines[0].keys() >= set(pair)]
    chosen = random.sample(pairs, 3000) + [(first, first) for first, _ in random.sample(pairs, 1200)]
    return [
        (one[first], other[second]) for first, second in chosen for one, other in [random.sample(engines, 2)]
    ]


def _inferences(random: Random) -> list[Pair]:
    return random.sample([(row["premise"], row["hypothesis"]) for row in corpora.table("xnli/en.tsv")], 1500)


def _requests(random: Random) -> list[Pair]:
    by_intent: dict[str, list[str]] = {}
    for text, intent in sorted(corpora.requests().items()):
        by_intent.setdefault(intent, []).append(text)
    return [(first, second) for texts in by_intent.values() for first, second in _pairs_of(texts, random)]


def _pairs_of(texts: list[str], random: Random, count: int = 10) -> list[Pair]:
    chosen = random.sample(texts, 2 * count)
    return list(zip(chosen[:count], chosen[count:], strict=True))


def _with_similarity(pairs: list[Pair], targets: Targets) -> Lesson:
    return Lesson(pairs, targets.having("similarity", teachers.similarities(pairs), _SIMILARITY_WEIGHT))


@cache
def similarity_lesson() -> Lesson:
    random, parts = Random(0), labelled_parts("train")
    unlabelled = map(as_seen, _machine_translated(random) + _inferences(random) + _requests(random))
    pairs = [pair for pair in dict.fromkeys(unlabelled) if pair[0].lower() != pair[1].lower()]
    graded = [parts[name].sample(size, seed=2) for name, size in _GRADED.items()]
    repeated = [parts[name].sample(size, seed=3) for name, size in _REPEATED.items()]
    stsb = stsb_lesson("en", "en")
    return joined(
        [
            _with_similarity(pairs, Targets.unknown(len(pairs))),
            *(_with_similarity(part.pairs, Targets.of_grades(part.grades)) for part in graded),
            *(Lesson(part.pairs, Targets.of_grades(part.grades)) for part in repeated),
            Lesson(
                stsb.pairs, stsb.targets.having("similarity", stsb.targets.values[:, 2], _SIMILARITY_WEIGHT)
            ),
        ]
    )
