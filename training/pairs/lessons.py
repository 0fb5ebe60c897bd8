"""What the networks are taught: labelled pairs, graded ones, and mined ones that teachers score."""

from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np

from paraphrase.networks.targets import Targets
from paraphrase.pairs import Floats, Pair
from training.data import corpora
from training.data.corpora import Corpus
from training.data.labelled import STSB_SIDES, as_seen, labelled_parts, translated
from training.pairs import teachers
from training.pairs.kept_vectors import sentence_vectors

# Of the mined English pairs of a kind, so many are also scored by the slowest teacher.
_SEEN_BY_THE_LARGE_TEACHER = {"tatoeba": 900, "requests": 500, "questions": 200}


@dataclass(frozen=True)
class Lesson:
    pairs: list[Pair]
    targets: Targets

    def __len__(self) -> int:
        return len(self.pairs)

    def __add__(self, other: "Lesson") -> "Lesson":
        ours, theirs = vars(self.targets), vars(other.targets)
        return Lesson(self.pairs + other.pairs, Targets(*(np.r_[ours[part], theirs[part]] for part in ours)))

    def rows(self, rows: np.ndarray | list[int]) -> "Lesson":
        targets = Targets(self.targets.values[rows], self.targets.weights[rows])
        return Lesson([self.pairs[row] for row in rows], targets)

    def sample(self, size: int, seed: int = 0) -> "Lesson":
        return self.rows(np.random.default_rng(seed).permutation(len(self))[:size])


def joined(lessons: list[Lesson]) -> Lesson:
    return sum(lessons[1:], lessons[0])


def _blended_similarity(pairs: list[Pair], verdict: Floats) -> Floats:
    """The cosine grades pairs within a verdict: paraphrases from 0.7 up, and the rest from there down."""
    related = ((teachers.cosines(pairs) - 0.15) / 0.85).clip(0, 1)
    return verdict * (0.7 + 0.3 * related) + (1 - verdict) * 0.7 * related


def _labelled(corpus: Corpus) -> Lesson:
    verdict = np.select([corpus.grades == 1, corpus.grades > 0], [0.7, 1.0], 0.0)
    similarity = _blended_similarity(corpus.pairs, verdict)
    return Lesson(corpus.pairs, Targets.of_grades(corpus.grades).having("similarity", similarity, 0.4))


def _graded(pairs: list[Pair], similarity: Floats, verdict: Floats, weight: Floats | float) -> Lesson:
    targets = (
        Targets.unknown(len(pairs)).having("paraphrase", verdict).having("similarity", similarity, weight)
    )
    return Lesson(pairs, targets.having("covered_1", similarity, 0.3).having("covered_2", similarity, 0.3))


def stsb_lesson(first: str, second: str) -> Lesson:
    pairs, scores = corpora.stsb_scored("train", first, second)
    score = np.array(scores)
    lesson = _graded([as_seen(pair) for pair in pairs], score / 5, _sigmoid(3.5 * (score - 3.6)), 2.0)
    return Lesson(lesson.pairs, lesson.targets.having("precise", _sigmoid(5 * (score - 4.5)), score >= 3.6))


def _sigmoid(odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-odds))


def neighbours(texts: list[str], count: int, depth: int = 4) -> list[tuple[int, int]]:
    """`count` pairs of places, each of a text and one of its `depth` nearest, as `find` would bring them."""
    vectors, random = sentence_vectors(texts), np.random.default_rng(0)
    found: dict[tuple[int, int], None] = {}
    for queries in np.array_split(random.permutation(len(texts))[: 2 * count], 20):
        cosines = vectors[queries] @ vectors.T
        cosines[np.arange(len(queries)), queries] = -1
        nearest = np.argpartition(-cosines, depth, axis=1)[:, :depth]
        partners = nearest[np.arange(len(queries)), random.integers(depth, size=len(queries))]
        found |= {
            (min(pair), max(pair)): None for pair in zip(queries.tolist(), partners.tolist(), strict=True)
        }
    return list(found)[:count]


def _taught(pairs: list[Pair], large: int = 0) -> Lesson:
    pairs = [as_seen(pair) for pair in pairs]
    odds = teachers.verdict_odds(pairs)
    similarity, weight = _blended_similarity(pairs, _sigmoid(odds / 2)), np.ones(len(pairs))
    verdict = _sigmoid(odds)
    if large:
        similarity[:large] += 0.7 * (teachers.similarities(pairs[:large]) - similarity[:large])
        verdict[:large] = (verdict[:large] + _sigmoid(17 * (similarity[:large] - 0.72))) / 2
        weight[:large] = 2
    return _graded(pairs, similarity, verdict, weight)


def _texts(*names: str) -> list[str]:
    parts = labelled_parts("train")
    return list(dict.fromkeys(text for name in names for pair in parts[name].pairs for text in pair))


def _mined(names: tuple[str, ...], count: int, large: int = 0) -> Lesson:
    texts = _texts(*names)
    known = {pair for name in names for pair in labelled_parts("train")[name].pairs}
    pairs = [(texts[one], texts[other]) for one, other in neighbours(texts, count)]
    return _taught([pair for pair in pairs if as_seen(pair) not in known], large)


def _carried_into_russian() -> dict[str, Lesson]:
    """Teachers score English neighbours, and their translations get the same scores."""
    rows = list(dict(translated("tatoeba", "train").pairs).items())
    places = neighbours([english for english, _ in rows], 2500, depth=2)
    english = _taught(
        [(rows[one][0], rows[other][0]) for one, other in places], _SEEN_BY_THE_LARGE_TEACHER["tatoeba"]
    )
    return {
        f"mined-{name}": Lesson(
            [as_seen((rows[one][left], rows[other][right])) for one, other in places], english.targets
        )
        for name, (left, right) in {"en": (0, 0), "ru": (1, 1), "mixed": (0, 1)}.items()
    }


def _requests() -> Lesson:
    """One intent is looser than a paraphrase, so it only raises the teachers' scores. Two lower them."""
    intents = corpora.requests()
    texts = Random(0).sample(sorted(intents), 4000)
    places = list(dict.fromkeys(neighbours(texts, 3500, depth=40) + neighbours(texts, 1000, depth=3)))
    Random(0).shuffle(places)
    pairs = [(texts[one], texts[other]) for one, other in places]
    lesson = _taught(pairs, _SEEN_BY_THE_LARGE_TEACHER["requests"])
    is_same = np.array([intents[first] == intents[second] for first, second in pairs])
    verdict, _, similarity, *_ = lesson.targets.values.T
    verdict = np.where(is_same, 0.25 + 0.75 * verdict, 0.2 * verdict)
    similarity = np.where(is_same, 0.3 + 0.7 * similarity, 0.75 * similarity)
    return _graded(lesson.pairs, similarity, verdict, lesson.targets.weights[:, 2])


def _unrelated() -> Lesson:
    random = Random(0)
    pools = [_texts(name) for name in labelled_parts("train")]
    pairs = [as_seen(tuple(random.sample(pool, 2))) for pool in pools if len(pool) > 1000 for _ in range(200)]
    pairs += [as_seen(tuple(random.choice(pool) for pool in random.sample(pools, 2))) for _ in range(1500)]
    pairs = [pair for pair, cosine in zip(pairs, teachers.cosines(pairs), strict=True) if cosine < 0.5]
    none = np.zeros(len(pairs))
    return _graded(pairs, _blended_similarity(pairs, none), none + 0.005, 1.0)


def _halves() -> Lesson:
    """A part of a long sentence against the whole of it, of its rewriting, or of its translation."""
    random, pairs, shares = Random(0), [], []
    parts = labelled_parts("train")
    for pair in parts["translated-news"].pairs + parts["translators-en"].pairs:
        cut, whole = random.sample(pair, 2)
        if len(words := cut.split()) >= 14:
            size = round(len(words) * random.uniform(0.3, 0.6))
            half = " ".join(random.choice([words[:size], words[-size:]]))
            pair = as_seen((half, random.choice([whole, whole, cut])))
            pairs.append(pair)
            shares.append((1, size / len(words))[:: 1 if len(pair[0].split()) <= size + 2 else -1])
    covered = np.array(shares).T
    part = covered.min(axis=0)
    targets = _graded(pairs, 0.35 + 0.5 * part, 0.7 * part**2, 1.0).targets
    return Lesson(pairs, targets.having("covered_1", covered[0], 3).having("covered_2", covered[1], 3))


@cache
def lessons() -> dict[str, Lesson]:
    return {
        **{name: _labelled(corpus) for name, corpus in labelled_parts("train").items()},
        **{f"stsb-{first}-{second}": stsb_lesson(first, second) for first, second in STSB_SIDES},
        **_carried_into_russian(),
        "requests": _requests(),
        "mined-questions": _mined(("quora",), 1500, _SEEN_BY_THE_LARGE_TEACHER["questions"]),
        "mined-news": _mined(("msrp",), 500),
        "mined-headlines": _mined(("paraphraser",), 1500),
        "unrelated": _unrelated(),
        "halves": _halves(),
    }
