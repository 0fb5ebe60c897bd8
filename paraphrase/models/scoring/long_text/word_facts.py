"""What the dictionaries know of one term, or of two."""

import re
from functools import lru_cache

from rapidfuzz.distance import Indel

from paraphrase.features.words.facts import is_denial
from paraphrase.models.scoring.long_text.terms import Kind, Term
from paraphrase.text.knowledge.opposites import opposed_words
from paraphrase.text.knowledge.wordnet.lookup import COMMON_SENSES, opposite_senses, senses
from paraphrase.text.language import has_cyrillic
from paraphrase.text.morphology import analyser

_NAME_TAGS = {"Name", "Surn", "Patr", "Geox", "Orgn"}
_NEGATING = re.compile(r"(?:un|non|in|im|ir|il|dis|не|без|бес)(\w{4,})|(\w{3,})less")
# Transliteration changes vowels most, and turns these consonants into one another.
_SKELETON = str.maketrans("ghjvbd", "kksfpt", "aeiou")


@lru_cache(maxsize=1 << 16)
def _senses(key: str) -> frozenset[int]:
    return frozenset(senses(key, COMMON_SENSES))


def are_synonyms(one: Term, other: Term) -> bool:
    return not _senses(one.key).isdisjoint(_senses(other.key))


@lru_cache(maxsize=1 << 16)
def _are_listed_opposites(one: str, other: str) -> bool:
    return any(opposed_words({one}, {other}))


def are_opposed(one: Term, other: Term) -> bool:
    is_in_wordnet = not opposite_senses(one.key).isdisjoint(_senses(other.key))
    return is_in_wordnet or _are_listed_opposites(one.lemma, other.lemma)


def is_proper(term: Term) -> bool:
    """Whether it is a name and nothing else, as "Ministry" is not."""
    return term.kind == Kind.NAME and _is_only_a_name(term.lemma)


@lru_cache(maxsize=1 << 16)
def _is_only_a_name(lemma: str) -> bool:
    if not has_cyrillic(lemma):
        return len(senses(lemma)) < 2
    likeliest = analyser().parse(lemma[:40])[0]
    return not likeliest.is_known or not _NAME_TAGS.isdisjoint(likeliest.tag.grammemes)


@lru_cache(maxsize=1 << 16)
def denies(lemma: str) -> bool:
    """Whether the word has a negation in it, as "refuse" and "unclear" do."""
    found = _NEGATING.fullmatch(lemma)
    return is_denial(lemma) or bool(found and (has_cyrillic(lemma) or senses(found[1] or found[2])))


def shared_consonants(one: str, other: str) -> float:
    """Of two terms' sounds."""
    return Indel.normalized_similarity(one.translate(_SKELETON) or one, other.translate(_SKELETON) or other)
