"""Word links in parallel sentences, by IBM Model 1 run in both directions."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import NDArray
from simplemma import lemmatize
from Stemmer import Stemmer

from paraphrase.pairs import Floats
from paraphrase.text.knowledge.acronyms import expand_acronyms
from paraphrase.text.morphology import russian_lemma
from paraphrase.text.tokens import words
from paraphrase.translators.gloss import RUSSIAN_WORD
from training.data import corpora

_ENGLISH_WORD = re.compile(r"(?<![a-z]')\b[a-z]+(?:-[a-z]+)*")
_ENGLISH_ACRONYM = re.compile(r"[A-Z]\.?[A-Z]")
_STEMMER = Stemmer("english")
_ROUNDS = 6
_DIAGONAL_PULL = 2.0
_UNLINKED = 0.002

# A Russian sentence, its English, and its weight: the three engines share one vote.
Parallel = tuple[str, str, float]


@dataclass
class TranslationLinks:
    """What one Russian lemma was linked to."""

    occurrences: float = 0
    stems: Counter[str] = field(default_factory=Counter)
    forms: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


def _letters(text: str) -> str:
    return "".join(words(text.lower().replace("ё", "е")))


def parallel_sentences() -> list[Parallel]:
    """Train sentences only, less any that also stands in a dev or test part."""
    held_out: list[str] = []
    for split in ("dev", "test"):
        pairs = corpora.paraphraser(split).pairs + corpora.stsb_scored(split, "ru", "ru")[0]
        held_out += [text for pair in pairs for text in pair]
    barred = set(map(_letters, held_out))
    headlines = dict.fromkeys(text for pair in corpora.paraphraser("train").pairs for text in pair)
    engines = [corpora.recorded_translations(engine) for engine in corpora.RECORDED_ENGINES]
    found = [
        (text, engine[text], 1 / 3)
        for text in headlines
        if _letters(text) not in barred
        for engine in engines
    ]
    russian, english = (corpora.stsb_scored("train", language, language)[0] for language in ("ru", "en"))
    stsb = {
        text: other for pair in zip(russian, english, strict=True) for text, other in zip(*pair, strict=True)
    }
    return found + [(text, other, 1.0) for text, other in stsb.items() if _letters(text) not in barred]


@cache
def english_stem(word: str) -> str:
    """One key for all the forms of a word, irregular ones too."""
    return _STEMMER.stemWord(lemmatize(word, "en").lower())


def _posteriors(
    kind: NDArray[np.int64], cause: NDArray[np.int64], token: NDArray[np.int64], prior: Floats
) -> Floats:
    """A cell is one token and one word that may have caused it; `kind` numbers the distinct word pairs."""
    chance = np.ones(len(kind))
    for _ in range(_ROUNDS):
        posterior = chance * prior
        posterior /= (np.bincount(token, posterior) + _UNLINKED)[token]
        # The added count keeps a rare word from claiming every word of its sentence.
        chance = np.bincount(kind, posterior)[kind] / (np.bincount(cause, posterior)[cause] + 3)
    return posterior


def align(sentences: list[Parallel]) -> dict[str, TranslationLinks]:
    """A link counts as far as both directions agree on it."""
    russian: list[str] = []
    english: list[str] = []
    weights: list[float] = []
    cells = []
    for source, translation, weight in sentences:
        # Spelled out against "UN", every word of the Russian name would seem to mean that.
        spelled = source if _ENGLISH_ACRONYM.search(translation) else expand_acronyms(source)
        left = [russian_lemma(word.lower()) for word in RUSSIAN_WORD.findall(spelled)]
        right = _ENGLISH_WORD.findall(translation.lower())
        row, column = np.indices((len(left), len(right))).reshape(2, -1)
        gap = np.abs((row + 0.5) / max(len(left), 1) - (column + 0.5) / max(len(right), 1))
        cells.append((row + len(russian), column + len(english), np.exp(-_DIAGONAL_PULL * gap)))
        russian += left
        english += right
        weights += [weight] * len(left)
    rows, columns, prior = map(np.concatenate, zip(*cells, strict=True))
    russian_ids = np.unique(russian, return_inverse=True)[1][rows]
    english_ids = np.unique([english_stem(word) for word in english], return_inverse=True)[1][columns]
    kind = np.unique(russian_ids * len(english) + english_ids, return_inverse=True)[1]
    agreed = np.sqrt(
        _posteriors(kind, russian_ids, columns, prior) * _posteriors(kind, english_ids, rows, prior)
    )

    links: dict[str, TranslationLinks] = defaultdict(TranslationLinks)
    for lemma, weight in zip(russian, weights, strict=True):
        links[lemma].occurrences += weight
    for cell in np.flatnonzero(agreed > 0.1):
        entry, form, count = (
            links[russian[rows[cell]]],
            english[columns[cell]],
            agreed[cell] * weights[rows[cell]],
        )
        entry.stems[english_stem(form)] += count
        entry.forms[english_stem(form)][form] += count
    return dict(links)
