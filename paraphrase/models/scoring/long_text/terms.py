"""The words of a sentence that carry its meaning, in a form that Russian and English share."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from paraphrase.features.words.lexical import reading
from paraphrase.pairs import Span
from paraphrase.text.facts.numbers import SPACED_THOUSANDS, read_number
from paraphrase.text.knowledge.acronyms import expand_acronyms
from paraphrase.text.knowledge.qualifiers import Qualifier, qualifier_at
from paraphrase.text.knowledge.word_vectors import word_vectors
from paraphrase.text.language import has_cyrillic
from paraphrase.text.tokens import WORD, words
from paraphrase.translators.gloss import gloss_word
from paraphrase.translators.transliteration import transliterate

_TOKEN = re.compile(f"{SPACED_THOUSANDS.pattern}|{WORD.pattern}")
_OPENS_A_SENTENCE = re.compile(r"(?:^|[.!?…:]\W* |[\"«“]) ?$")
_RUSSIAN_ENDING = re.compile(r"(?<=\d)-[а-я]{1,3}\b")
_WEIGHT_OF_A_SMALL_WORD = 0.3
_RARE_ENOUGH_FOR_A_NAME = 0.75
# Spellings that sound alike, so that a name is found in its transliteration.
_SOUNDS = {"ph": "f", "kh": "h", "th": "t", "ck": "k", "ts": "s", "ce": "se", "ci": "si", "ch": "ch"}
_SOUNDS |= {"ee": "i", "oo": "u", "c": "k", "q": "k", "w": "v", "x": "ks", "y": "i", "z": "s"}
_SOUND = re.compile("|".join(_SOUNDS))
_NO_QUALIFIER = Qualifier(0, 0)


class Kind(IntEnum):
    PLAIN = 0
    NAME = 1
    DATE = 2
    NUMBER = 3
    NEGATION = 4
    QUALIFIER = 5


class Term(NamedTuple):
    """`key` is the same for a word's forms and its English gloss. `weight` is its rarity, from 0 to 1."""

    span: Span
    kind: Kind
    lemma: str
    key: str
    weight: float
    is_verb: bool = False
    qualifier: Qualifier = _NO_QUALIFIER


class Terms:
    """One text's terms, and arrays with a row for each."""

    def __init__(self, text: str) -> None:
        self.text, self.terms = text, list(_terms(text))
        self.keys = [term.key for term in self.terms]
        self.sounds = [_sound(term.lemma) for term in self.terms]
        self.kinds = np.array([term.kind for term in self.terms], np.int8)
        self.weights = np.array([term.weight for term in self.terms])
        self.weight = float(self.weights.sum())
        vectors = word_vectors(term.lemma for term in self.terms) + word_vectors(self.keys)
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        self.vectors = (vectors / np.maximum(lengths, 1)).astype(np.float32)

    def __len__(self) -> int:
        return len(self.terms)

    def written(self, place: int) -> str:
        return self.text[slice(*self.terms[place].span)]


terms_of = lru_cache(maxsize=1 << 10)(Terms)


def _terms(text: str) -> Iterator[Term]:
    tokens = list(_TOKEN.finditer(_RUSSIAN_ENDING.sub(lambda ending: " " * len(ending[0]), text)))
    forms = [token[0].lower().replace("ё", "е").replace(" ", "") for token in tokens]
    read = [reading.read_word(token[0].replace(" ", "")) for token in tokens]
    lemmas, end = [word.lemma for word in read], 0
    # Russian says "never" as «никогда не», which is one negation.
    has_particle = not {"не", "нет", "нельзя"}.isdisjoint(forms)
    for place, (token, word) in enumerate(zip(tokens, read, strict=True)):
        if place < end:
            continue
        if word.kind != reading.DATE and (found := qualifier_at(forms, place, word.lemma)):
            qualifier, end = found
            span, key = (token.start(), tokens[end - 1].end()), f"qualifier {qualifier.meaning}"
            yield Term(span, Kind.QUALIFIER, word.lemma, key, _WEIGHT_OF_A_SMALL_WORD, qualifier=qualifier)
        elif word.kind == reading.NUMBER:
            value, end = read_number(lemmas, place)
            yield Term((token.start(), tokens[end - 1].end()), Kind.NUMBER, value, value, word.rarity)
        elif word.kind == reading.NEGATION:
            if not (has_particle and word.lemma.startswith("ни")):
                yield Term(token.span(), Kind.NEGATION, word.lemma, "not", _WEIGHT_OF_A_SMALL_WORD)
        elif word.kind != reading.FUNCTION:
            yield from _content(token, word)


def _content(token: re.Match[str], word: reading.Word) -> Iterator[Term]:
    """An acronym gives a term for each word that it stands for."""
    kind = Kind.DATE if word.kind == reading.DATE else Kind.PLAIN
    if word.kind == reading.CAPITALISED:
        is_first = _OPENS_A_SENTENCE.search(token.string, max(token.start() - 5, 0), token.start())
        if not is_first or token[0].isupper() or word.rarity >= _RARE_ENOUGH_FOR_A_NAME:
            kind = Kind.NAME
    for spelling in words(expand_acronyms(token[0])):
        if (part := reading.read_word(spelling)).kind != reading.FUNCTION:
            yield Term(token.span(), kind, part.lemma, _key(spelling), part.rarity, part.is_verb)


@lru_cache(maxsize=1 << 16)
def _key(spelling: str) -> str:
    english = (words(gloss_word(spelling)) or [spelling]) if has_cyrillic(spelling) else [spelling]
    return reading.read_word(max(english, key=len)).lemma


@lru_cache(maxsize=1 << 16)
def _sound(lemma: str) -> str:
    spelt = _SOUND.sub(lambda letters: _SOUNDS[letters[0]], transliterate(lemma))
    return re.sub(r"([a-z])\1", r"\1", spelt)
