"""Unlabelled pairs for the teacher to grade: neighbours, as `find` would bring them, and rough English.

They are found by n-grams, so every machine gets the same pairs, and with them the teacher's committed scores.
"""

from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from paraphrase.pairs import Pair
from training.data import corpora


@dataclass(frozen=True)
class Mined:
    """`russian` are the same pairs in Russian, where the corpus has them."""

    english: list[Pair]
    russian: list[Pair] | None = None


def some(items: list, count: int, random: Random) -> list:
    return random.sample(items, min(count, len(items)))


def neighbours(texts: list[str], count: int, depth: int = 4) -> list[tuple[int, int]]:
    """Up to `count` pairs of places, each of a text and one of its `depth` nearest."""
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), sublinear_tf=True).fit_transform(texts)
    random, found, by_ngram = Random(0), {}, vectors.T.tocsr()
    for query in some(list(range(len(texts))), count, random):
        cosines = (vectors[query] @ by_ngram).toarray()[0].round(6)
        cosines[query] = -1
        partner = int(random.choice(np.argsort(-cosines, kind="stable")[: min(depth, len(texts) - 1)]))
        found[min(query, partner), max(query, partner)] = None
    return list(found)


def near_pairs(texts: list[str], count: int, depth: int = 4) -> list[Pair]:
    return [(texts[one], texts[other]) for one, other in neighbours(texts, count, depth)]


def request_pairs(intents: dict[str, str], count: int) -> list[Pair]:
    """Close requests, looser ones, and some that share only an intent."""
    random, texts, by_intent = Random(0), sorted(intents), {}
    for text in texts:
        by_intent.setdefault(intents[text], []).append(text)
    of_one_intent = [
        (text, random.choice(by_intent[intents[text]])) for text in some(texts, count // 4, random)
    ]
    pairs = near_pairs(texts, count // 4, depth=3) + near_pairs(texts, count // 2, depth=60) + of_one_intent
    return [pair for pair in dict.fromkeys(pairs) if pair[0] != pair[1]]


def _everyday() -> Mined:
    rows = list(dict(corpora.translations("tatoeba", "train")).items())
    places = neighbours([english for english, _ in rows], 2000, depth=2)
    return Mined(*([(rows[one][side], rows[other][side]) for one, other in places] for side in (0, 1)))


def _headlines() -> Mined:
    """ParaPhraser's pairs, its neighbours and its single headlines, each side in another engine's English."""
    random = Random(0)
    engines = [corpora.recorded_translations(name) for name in corpora.RECORDED_ENGINES]
    pairs = [pair for pair in corpora.paraphraser("train").pairs if engines[0].keys() >= set(pair)]
    texts = sorted({text for pair in pairs for text in pair})
    chosen = some(pairs, 1600, random) + near_pairs(texts, 900, depth=6)
    chosen += [(text, text) for text in some(texts, 600, random)]
    english = [
        (one[first], other[second]) for first, second in chosen for one, other in [some(engines, 2, random)]
    ]
    return Mined(english, chosen)


def _inferences() -> Mined:
    rows = list(zip(corpora.table("xnli/en.tsv"), corpora.table("xnli/ru.tsv"), strict=True))
    rows = some([both for both in rows if len(both[0]["premise"]) < 140], 1000, Random(0))
    return Mined(*([(both[side]["premise"], both[side]["hypothesis"]) for both in rows] for side in (0, 1)))


@cache
def mined() -> dict[str, Mined]:
    questions = sorted({text for pair in corpora.quora("train").pairs[:6000] for text in pair})
    return {
        "everyday": _everyday(),
        "headlines": _headlines(),
        "inferences": _inferences(),
        "requests": Mined(request_pairs(corpora.requests("en", "train"), 3600)),
        "questions": Mined(near_pairs(questions, 1000)),
    }


def graded_labelled() -> dict[str, corpora.Corpus]:
    """Labelled pairs that also get the teacher's similarity, so that it is learned apart from the verdict."""
    sizes = {"quora": 7000, "msrp": 900, "multipit": 1800}
    return {name: getattr(corpora, name)("train").sample(size, seed=2) for name, size in sizes.items()}
