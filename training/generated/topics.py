"""Model-written forum questions, read from `topics/`.

A line is a topic. ` || ` parts its questions, and ` | ` the wordings of one question. Wordings are duplicates
in a forum's loose sense: one answer serves them all.
"""

from collections.abc import Iterator
from itertools import combinations, product
from pathlib import Path
from random import Random

from paraphrase.pairs import Grade
from training.generated.rows import Row

FOLDER = Path(__file__).parent / "topics"
_LOOK_ALIKES_PER_TOPIC = 2


def questions_in(topic: str) -> list[list[str]]:
    return [question.split(" | ") for question in topic.split(" || ")]


def rows_of_topic(topic: str, random: Random) -> Iterator[Row]:
    questions = questions_in(topic)
    for wordings in questions:
        yield from ((*pair, Grade.PARAPHRASE) for pair in combinations(wordings, 2))
    for one, another in combinations(questions, 2):
        closest, *others = product(one, another)
        for pair in [closest, *random.sample(others, min(len(others), _LOOK_ALIKES_PER_TOPIC))]:
            yield *pair, Grade.NON_PARAPHRASE


def topic_rows(name: str, random: Random) -> Iterator[Row]:
    for topic in (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        yield from rows_of_topic(topic, random)
