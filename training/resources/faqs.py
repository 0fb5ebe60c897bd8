"""Small FAQs with their questions, drawn from the intents that are not reserved for testing."""

import random
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from training.data.corpora import is_sample, table

RESERVED_DOMAINS = ("banking", "credit_cards", "work")
LEAST_EXAMPLES, MOST_EXAMPLES = 8, 60


class Intent(NamedTuple):
    corpus: str
    domain: str
    texts: list[str]


class Drawn(NamedTuple):
    """`answers` has each answer's wordings. A question comes with its answer's place there, or None."""

    answers: list[list[str]]
    questions: list[tuple[str, int | None]]


def unreserved_intents() -> list[Intent]:
    """Some train requests of each. A request that has two intents keeps one."""
    rows = [
        row | {"corpus": "clinc"}
        for row in table("clinc150/train.tsv", whole=True)
        if row["domain"] not in (*RESERVED_DOMAINS, "oos")
    ]
    for language in ("en", "ru"):
        rows += [
            row | {"corpus": language, "domain": ""}
            for row in table(f"intents/{language}.tsv", whole=True)
            if (row["part"], row["reserved"]) == ("train", "0")
        ]
    texts, chance = defaultdict(list), random.Random(0)
    for row in {row["text"]: row for row in rows}.values():
        texts[row["corpus"], row["domain"], row["intent"]].append(row["text"])
    most = LEAST_EXAMPLES if is_sample() else MOST_EXAMPLES
    intents = [
        Intent(corpus, domain, chance.sample(own, min(most, len(own))))
        for (corpus, domain, _), own in texts.items()
        if len(own) >= LEAST_EXAMPLES
    ]
    return intents[::3] if is_sample() else intents


def drawn_faq(
    intents: Sequence[Intent], chance: random.Random, wordings: Sequence[int], questions: int
) -> Drawn:
    """An answer for each number of `wordings`, from one corpus and few domains, as a help desk's are.

    Each has that many `questions`. A fifth of all are about intents that the FAQ lacks.
    """
    corpus = chance.choice(sorted({one.corpus for one in intents}))
    own = [one for one in intents if one.corpus == corpus]
    domains = {domain: chance.random() for domain in sorted({one.domain for one in own})}
    own.sort(key=lambda one: (domains[one.domain], chance.random()))
    wordings = wordings[: len(own) * 4 // 5]
    answers, asked = [], []
    for place, (intent, count) in enumerate(zip(own, wordings, strict=False)):
        texts = chance.sample(intent.texts, min(count + questions, len(intent.texts)))
        answers.append(texts[questions:])
        asked += [(text, place) for text in texts[:questions]]
    others = [text for intent in own[len(answers) :] for text in intent.texts]
    return Drawn(answers, [*asked, *((text, None) for text in chance.sample(others, len(asked) // 4))])
