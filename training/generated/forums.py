"""Forum questions paired as `find` meets them: with duplicates, and with the nearest of other topics.

The files in `forums/` are model-written, in the format of `topics/`. Within a file, no two topics hold the
same question.
"""

import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.text_encoder import DEFAULT_ENCODER, text_encoder
from paraphrase.pairs import Grade
from paraphrase.search.retrieval.candidates import CandidateIndex
from training.data.corpora import DEV_SHARE, Corpus, in_sample
from training.generated.pairing import Split
from training.generated.rows import Row, as_corpus
from training.generated.topics import questions_in, rows_of_topic

FOLDER = Path(__file__).parent / "forums"
_NEIGHBOURS = 20
# Nearer than this, a question of another topic or language is too often a duplicate after all.
_MOST_LIKENESS = 0.5


def _topics(name: str) -> list[str]:
    return in_sample((FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines(), 30)


def _english_topics(split: Split) -> Iterator[list[str]]:
    for name in ("en-general", "en-practical"):
        is_dev = {topic: zlib.crc32(topic.encode()) % 100 < DEV_SHARE * 100 for topic in _topics(name)}
        yield [topic for topic in is_dev if is_dev[topic] == (split == "dev")]


def _neighbours(asking: list[str], offered: list[str]) -> Iterator[Row]:
    """Each question of the `asking` topics against the likest question of another, `offered` topic."""
    topic_of = {text: topic for topic in asking + offered for same in questions_in(topic) for text in same}
    texts, topics = list(topic_of), np.array(list(topic_of.values()))
    index = CandidateIndex(texts, text_encoder(find_checkpoint(DEFAULT_ENCODER)))
    found = index.candidates(
        *(np.flatnonzero(np.isin(topics, side)) for side in (asking, offered)), _NEIGHBOURS
    )
    apart = (topics[found.queries] != topics[found.partners]) & (found.likeness < _MOST_LIKENESS)
    nearest = found.where(apart).best(1)
    for query, partner in zip(nearest.queries, nearest.partners, strict=True):
        yield texts[query], texts[partner], Grade.NON_PARAPHRASE


def _pooled(topics: list[str], random: Random) -> list[Row]:
    return [*(row for topic in topics for row in rows_of_topic(topic, random)), *_neighbours(topics, topics)]


@cache
def english_questions(split: Split) -> Corpus:
    random = Random(split)
    return as_corpus([row for topics in _english_topics(split) for row in _pooled(topics, random)], random)


def russian_questions() -> Corpus:
    """No encoder is tuned on these, nor on `mixed_questions`."""
    random = Random("ru")
    return as_corpus(_pooled(_topics("ru"), random), random)


def mixed_questions() -> Corpus:
    """Russian questions against English ones that are only on a like subject."""
    english = [topic for topics in _english_topics("dev") for topic in topics]
    return as_corpus(list(_neighbours(_topics("ru"), english)), Random("mixed"))
