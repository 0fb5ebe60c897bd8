"""Fields that no shipped model has seen, each as pairs to adapt on and pairs to score."""

from collections import defaultdict
from random import Random

import numpy as np

from benchmarks.find.data import RESERVED_DOMAINS
from paraphrase.pairs import Grade
from training.data.corpora import Corpus, table, unseen


def intent_pairs(split: str, half: int, count: int, domains: tuple[str, ...] = RESERVED_DOMAINS) -> Corpus:
    """CLINC150's requests of every second intent. Half the pairs share an intent, and the rest a domain."""
    requests: dict[str, dict[str, list[str]]] = {domain: defaultdict(list) for domain in domains}
    for row in table(f"clinc150/{split}.tsv"):
        if row["domain"] in domains:
            requests[row["domain"]][row["intent"]].append(row["text"])
    random, grades = Random(f"{split} {half}"), {}
    while len(grades) < count:
        by_intent = requests[random.choice(domains)]
        one, other = random.sample(sorted(by_intent)[half::2], 2)
        is_same = len(grades) % 2 == 0
        pair = tuple(sorted(random.choice(by_intent[intent]) for intent in (one, one if is_same else other)))
        if pair[0] != pair[1]:
            grades[pair] = Grade.PARAPHRASE * is_same
    return Corpus(list(grades), np.array(list(grades.values()), np.int64))


def fields() -> dict[str, tuple[Corpus, Corpus]]:
    found = {name: (unseen("dev")[name], unseen("test")[name]) for name in ("student-answers", "tweets")}
    return found | {"CLINC150": (intent_pairs("train", 0, 1500), intent_pairs("test", 1, 600))}
