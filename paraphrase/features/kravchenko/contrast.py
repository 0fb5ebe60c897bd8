"""Two signs that texts with the same words differ in meaning, as Kravchenko's error analysis proposes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from paraphrase.features.kravchenko.word_grids import share
from paraphrase.pairs import Floats, Pair
from paraphrase.text.knowledge.stopwords import NEGATIONS, STOP_WORDS
from paraphrase.text.knowledge.wordnet.lookup import COMMON_SENSES, opposite_senses, part_of_speech, senses
from paraphrase.text.terms import term
from paraphrase.text.tokens import words

# Verbs that deny what follows them: "banned from showing".
_DENIALS = NEGATIONS | frozenset(
    "ban bar block cancel deny fail forbid prevent prohibit refuse refute reject stop".split()  # noqa: SIM905
)
_AUXILIARIES = frozenset(
    "am is are was were has have had do does did will would shall should can could may might must not".split()  # noqa: SIM905
)
# A headline's "Reuters:", and an opening such as "In Moscow,".
_PREAMBLE = re.compile(r"^(?:(?:[^\s:]+ ){0,2}[^\s:]+: )?(?:(?:In|On|At|Near|After|During|By) [^,]{1,40}, )?")
_REACH = 4


@dataclass(frozen=True)
class _Statement:
    content: frozenset[str]
    denied: frozenset[str]
    subject: frozenset[str]


def _subject(text: str) -> frozenset[str]:
    """The content words before the first verb, which in English is where the subject stands."""
    subject: list[str] = []
    for word in words(_PREAMBLE.sub("", text)):
        lemma = term(word)
        if subject and (lemma in _AUXILIARIES or part_of_speech(word) == "v"):
            break
        if lemma not in STOP_WORDS:
            subject.append(lemma)
    return frozenset(subject)


def _statement(text: str) -> _Statement:
    content = [lemma for lemma in map(term, words(text)) if lemma not in STOP_WORDS]
    denials = [place + 1 for place, lemma in enumerate(content) if lemma in _DENIALS]
    denied = frozenset(lemma for start in denials for lemma in content[start : start + _REACH])
    return _Statement(frozenset(content), denied - _DENIALS, _subject(text))


def _meanings(lemmas: frozenset[str]) -> set[int]:
    return {sense for lemma in lemmas for sense in senses(lemma, COMMON_SENSES)}


def _opposition(first: _Statement, second: _Statement) -> float:
    """Zero unless the texts have a negation or antonym between them; then their share of common words."""
    shared = first.content & second.content
    meanings = _meanings(second.content - shared)
    antonyms = any(not meanings.isdisjoint(opposite_senses(lemma)) for lemma in first.content - shared)
    one_denies = bool(first.denied) != bool(second.denied)
    # "Not guilty" and "innocent" agree.
    opposed = antonyms != one_denies and (antonyms or not shared.isdisjoint(first.denied | second.denied))
    return share(2 * len(shared), len(first.content) + len(second.content)) if opposed else 0.0


def _missing(subject: frozenset[str], other: frozenset[str]) -> float:
    """The share of a subject's words that have neither an equal nor a synonym among the others."""
    meanings = _meanings(other)
    return share(
        sum(meanings.isdisjoint(senses(lemma, COMMON_SENSES)) for lemma in subject - other), len(subject)
    )


def _other_subject(first: _Statement, second: _Statement) -> float:
    """Half for being absent from the other text's subject, half for being absent from all of that text."""
    directions = (first, second), (second, first)
    return (
        sum(
            _missing(one.subject, other.subject) + _missing(one.subject, other.content)
            for one, other in directions
        )
        / 4
    )


class Contrast:
    """Both scores run from 0 to 1, and rise with the difference."""

    columns = ("opposition", "other_subject")

    def score(self, pairs: Sequence[Pair]) -> Floats:
        statement = lru_cache(maxsize=1024)(_statement)
        statements = ((statement(first), statement(second)) for first, second in pairs)
        rows = [(_opposition(*pair), _other_subject(*pair)) for pair in statements]
        return np.array(rows).reshape(len(pairs), len(self.columns))
