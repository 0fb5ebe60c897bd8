"""Sentences of real texts beside chatbots' and QuillBot's light rewordings of them."""

import json
from collections.abc import Iterator
from functools import cache

from paraphrase.pairs import Pair
from paraphrase.text.normalise import normalise
from paraphrase.text.sentences import sentence_spans
from paraphrase.text.tokens import words
from training.data.corpora import DATA, Split, in_sample

_SETS = ("ru-essays", "ru-news", "quillbot", "wiki-news")
_LOOSE = (
    "deepseek-reasoner",
    "QuillBot creative",
    "QuillBot expand",
    "QuillBot shorten",
    "GPT-3.5 rephrase_expert",
)
_FEWEST_SHARED, _LENGTH_RATIO = 0.4, 1.25


def sentences_of(text: str) -> list[str]:
    """Whole sentences of an ordinary length, without markup."""
    found = (normalise(text[start:end]) for start, end in sentence_spans(text))
    return [
        sentence
        for sentence in found
        if 7 <= len(sentence.split()) <= 34
        and sentence[0].isupper()
        and sentence[-1] in ".!?"
        and not set(sentence) & set("*#[]")
    ]


@cache
def _rows(split: Split) -> list[dict[str, str]]:
    with (DATA / "essays/rewrites.jsonl").open(encoding="utf-8") as lines:
        return in_sample(
            [row for row in map(json.loads, lines) if row["part"] == split and row["set"] in _SETS]
        )


@cache
def source_sentences(language: str, split: Split) -> list[str]:
    sources = dict.fromkeys(row["source"] for row in _rows(split) if row["language"] == language)
    return list(dict.fromkeys(sentence for source in sources for sentence in sentences_of(source)))


@cache
def reworded_sentences(language: str, split: Split) -> list[Pair]:
    """Only sentences that were reworded one for one: each is the other's best match, and about as long."""
    rows = [row for row in _rows(split) if row["language"] == language and row["by"] not in _LOOSE]
    return list(dict.fromkeys(pair for row in rows for pair in _aligned(row["source"], row["rewrite"])))


def _aligned(source: str, rewrite: str) -> Iterator[Pair]:
    ours, theirs = (
        {sentence: {word[:5] for word in words(sentence.lower())} for sentence in sentences_of(text)}
        for text in (source, rewrite)
    )

    def shared(first: str, second: str) -> float:
        return 2 * len(ours[first] & theirs[second]) / (len(ours[first]) + len(theirs[second]))

    for first in ours if theirs else ():
        second = max(theirs, key=lambda other: shared(first, other))
        is_mutual = first == max(ours, key=lambda other: shared(other, second))
        is_as_long = 1 / _LENGTH_RATIO < len(first) / len(second) < _LENGTH_RATIO
        if is_mutual and is_as_long and first != second and shared(first, second) >= _FEWEST_SHARED:
            yield first, second
