"""Texts with borrowed passages set into them, and the scans that they make up."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from paraphrase.io.documents.document import Document
from paraphrase.search.reuse.judging.cast import Role
from paraphrase.search.reuse.reading.sentences import sentences_of
from paraphrase.text.knowledge.stopwords import STOP_WORDS
from paraphrase.text.knowledge.word_vectors import word_vectors
from paraphrase.text.knowledge.wordnet import base_form
from paraphrase.text.language import has_cyrillic, is_russian
from paraphrase.text.morphology import russian_lemma
from training.data.pan import Case

Part = TypeVar("Part")

STOCK = Path(__file__).with_name("stock_sentences.txt").read_text(encoding="utf-8").splitlines()
FOLDS = 3
READING = "reading"
LIGHTLY, HEAVILY = 0.25, 0.55  # The share of the content words that are replaced.
_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_ANYWHERE = 0, 1 << 30


@dataclass(frozen=True)
class Text:
    """`cases` are its borrowed passages, by the source's name. `copy_of` names the essay that it is."""

    name: str
    text: str
    cases: dict[str, list[Case]] = field(default_factory=dict)
    copy_of: str | None = None


@dataclass(frozen=True)
class Example:
    """One scan. Examples that share text have one `fold`.

    The pupils are checked against the `sources`, of that `role`, and against each other if they are a class.
    """

    kind: str
    fold: int
    pupils: list[Text]
    sources: list[Text] = field(default_factory=list)
    is_class: bool = True
    role: Role = "outside"


def named(prefix: str, texts: Sequence[str]) -> list[Text]:
    return [Text(f"{prefix} {number}", text) for number, text in enumerate(texts)]


@lru_cache(maxsize=1 << 12)
def sentences(text: str) -> tuple[str, ...]:
    return tuple(text[one.start : one.end] for one in sentences_of(Document("", text)))


def paragraphs(parts: Sequence[str]) -> str:
    return "\n\n".join(parts)


def stock_like(text: str) -> list[str]:
    """The stock sentences in that text's language."""
    return [one for one in STOCK if is_russian(one) == is_russian(text)]


def whole_copy(name: str, text: str, source: Text) -> Text:
    return Text(name, text, {source.name: [(0, len(text), *_ANYWHERE)]}, source.name)


def with_passages(host: Text, passages: Sequence[Sequence[str]], source: Text, chance: random.Random) -> Text:
    """The host with each passage set between two of its sentences."""
    parts = [(sentence, False) for sentence in sentences(host.text)]
    places = sorted((chance.randint(0, len(parts)) for _ in passages), reverse=True)
    for place, passage in zip(places, reversed(passages), strict=True):
        parts[place:place] = [(paragraphs(passage), True)]
    cases, start = [], 0
    for text, is_taken in parts:
        cases += [(start, start + len(text), *_ANYWHERE)] * is_taken
        start += len(text) + 2
    return Text(host.name, paragraphs([text for text, _ in parts]), {source.name: cases})


def with_share(host: Text, copy: str, source: Text, share: float, chance: random.Random) -> Text:
    """The host, less that share of its sentences, and with as many in a row from the copy."""
    own = sentences(host.text)
    count = min(max(round(share * len(own)), 2), len(sentences(copy)))
    kept = Text(host.name, paragraphs(own[: max(len(own) - count, 1)]))
    return with_passages(kept, [some_in_a_row(sentences(copy), count, chance)], source, chance)


def some_in_a_row(parts: Sequence[Part], count: int, chance: random.Random) -> Sequence[Part]:
    first = chance.randint(0, max(len(parts) - count, 0))
    return parts[first : first + count]


class Thesaurus:
    """Rewords as a hasty pupil does, with the closest other word that the given texts use."""

    def __init__(self, texts: Sequence[str]) -> None:
        forms = sorted({word.lower() for text in texts for word in _LONG_WORD.findall(text)} - STOP_WORDS)
        lemmas = np.array([russian_lemma(form) if has_cyrillic(form) else base_form(form) for form in forms])
        vectors = word_vectors(lemmas.tolist())
        self._forms, self._lemmas, self._vectors = forms, lemmas, vectors
        self._rows = {form: row for row, form in enumerate(forms) if vectors[row].any()}

    def reworded(self, text: str, share: float, version: int = 0) -> str:
        """The same sentence and version always give the same words, so that they are encoded once."""
        return paragraphs(
            [self._sentence(one, share, random.Random(f"{version} {one}")) for one in sentences(text)]
        )

    def _sentence(self, sentence: str, share: float, chance: random.Random) -> str:
        first, *rest = _LONG_WORD.sub(
            lambda word: self._other(word[0]) if chance.random() < share else word[0], sentence
        ).split()
        kept = [word for word in rest[:-1] if chance.random() > share / 3]
        moved = sorted((place + chance.gauss(0, 2 * share), word) for place, word in enumerate(kept))
        return " ".join([first, *(word for _, word in moved), *rest[-1:]])

    def _other(self, word: str) -> str:
        if (row := self._rows.get(word)) is None:
            return word
        return self._forms[
            int(((self._vectors @ self._vectors[row]) * (self._lemmas != self._lemmas[row])).argmax())
        ]
