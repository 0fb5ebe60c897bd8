"""An FAQ in each language, and questions to it, from intents that no shipped model has seen."""

import random
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from benchmarks.find.data import intents, out_of_scope, peer_vectors
from paraphrase import Collection
from training.data.corpora import table

WORDINGS = 3
_VECTORS: dict[str, np.ndarray] = {}

# Each question's intent, or None if it is out of scope.
Questions = dict[str, str | None]


class FaqTask(NamedTuple):
    """The FAQ and any corrections are drawn from `known`."""

    known: Questions
    asked: Questions


def task(language: str, split: str) -> FaqTask:
    """Russian has no dev part, so that is every third train row. Out of scope there are the other intents."""
    if language == "en":
        return FaqTask(*(intents(part) | dict.fromkeys(out_of_scope(part)) for part in ("train", split)))
    rows = table("intents/ru.tsv")
    train, test = (
        [(row["text"], row["intent"]) for row in rows if (row["part"], row["reserved"]) == (part, "1")]
        for part in ("train", "test")
    )
    others = [(row["text"], None) for row in rows if (row["part"], row["reserved"]) == ("test", "0")]
    if split == "dev":
        return FaqTask(dict(train[1::3] + train[2::3] + others[::4]), dict(train[::3] + others[1::4]))
    return FaqTask(dict(train + others[::4]), dict(test + others[2::4] + others[3::4]))


def faq_of(known: Questions, draw: int) -> dict[str, str]:
    """Each wording's answer. Draw 0 takes the first of each intent, and any other takes them at random."""
    texts, chance = defaultdict(list), random.Random(draw)
    for text, intent in known.items():
        if intent:
            texts[intent].append(text)
    return {
        text: intent
        for intent, own in texts.items()
        for text in (chance.sample(own, WORDINGS) if draw else own[:WORDINGS])
    }


def filled(folder: str, model: str, faq: dict[str, str]) -> Collection:
    collection = Collection(folder, model=model)
    collection.add(list(faq), list(faq), [{"answer": intent} for intent in faq.values()])
    return collection


def cosines(questions: Questions, wordings: list[str]) -> np.ndarray:
    if new := [text for text in dict.fromkeys([*questions, *wordings]) if text not in _VECTORS]:
        _VECTORS.update(zip(new, peer_vectors(new), strict=True))
    asked, held = (np.array([_VECTORS[text] for text in texts]) for texts in (questions, wordings))
    return asked @ held.T


def with_a_fifth_out_of_scope(questions: Questions, count: int | None = None, draw: int = 0) -> Questions:
    """`count` of them, or all that are in scope and as many others as go with those."""
    inside, outside = (
        [text for text in questions if bool(questions[text]) == side] for side in (True, False)
    )
    chance, count = random.Random(draw), count or len(inside) * 5 // 4
    texts = chance.sample(inside, count - count // 5) + chance.sample(outside, min(count // 5, len(outside)))
    return {text: questions[text] for text in chance.sample(texts, len(texts))}
