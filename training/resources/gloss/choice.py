"""One English word for each Russian lemma, from its links in parallel text and its neighbours under LaBSE."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Indel
from simplemma import lemmatize
from wordfreq import zipf_frequency

from paraphrase.text.morphology import analyser
from paraphrase.translators.transliteration import transliterate
from training.places import ROOT, WORK
from training.resources.gloss.alignment import TranslationLinks, english_stem
from training.resources.gloss.vocabulary import NAME_TAGS

NEIGHBOURS_FILE = ROOT / WORK / "gloss-neighbours.npz"
# Set on the dev parts, by `benchmarks.papers.gloss`.
FREQUENCY_WEIGHT = 0.035
SPELLING_WEIGHT = 0.03
NEIGHBOUR_WEIGHT = 1.5
LEAST_CLOSENESS = 0.39
LEAST_SHARE = 0.08
_FARTHEST = -0.15


@dataclass(frozen=True)
class Neighbour:
    word: str
    cosine: float
    closeness: float  # The cosine, less an allowance for English words that are near to everything.


def read_neighbours(file: Path) -> dict[str, list[Neighbour]]:
    saved = dict(np.load(file))
    english = saved["english"].tolist()
    closeness = saved["cosines"] - saved["crowding"][saved["rows"]] / 2
    columns = (saved["russian"], saved["rows"], saved["cosines"], closeness)
    return {
        lemma.lower(): list(map(Neighbour, [english[row] for row in rows], cosines, closenesses))
        for lemma, rows, cosines, closenesses in zip(*(column.tolist() for column in columns), strict=True)
    }


def _spelled_alike(lemma: str, english: str) -> float:
    return Indel.normalized_similarity(transliterate(lemma), english.lower())


def _merit(lemma: str, neighbour: Neighbour) -> float:
    borrowed = max(0, 2 * _spelled_alike(lemma, neighbour.word) - 1)
    frequency = zipf_frequency(neighbour.word, "en")
    return neighbour.closeness + FREQUENCY_WEIGHT * frequency + SPELLING_WEIGHT * borrowed


def _is_trusted(lemma: str, neighbour: Neighbour, is_name: bool) -> bool:
    """A transliteration at least keeps different words apart, so it beats a doubtful neighbour."""
    if is_name:
        alike = _spelled_alike(lemma, neighbour.word)
        return neighbour.cosine >= 0.93 or (neighbour.cosine >= 0.85 and alike >= 0.6)
    return neighbour.closeness >= LEAST_CLOSENESS


def _dictionary_form(linked: Counter[str], part_of_speech: str | None) -> str:
    """Only nouns and verbs lose their endings."""
    forms = [form for form, count in linked.most_common() if 5 * count >= max(linked.values())]
    if part_of_speech == "INFN":
        bases = [lemmatize(form, "en").lower() for form in forms]
        return max(bases, key=lambda base: (not base.endswith(("ing", "ed")), zipf_frequency(base, "en")))
    base = lemmatize(forms[0], "en").lower()
    is_plural = part_of_speech == "NOUN" and not forms[0].endswith(("ing", "ed"))
    return (
        base if is_plural and zipf_frequency(base, "en") > zipf_frequency(forms[0], "en") - 0.5 else forms[0]
    )


def choose(lemma: str, links: TranslationLinks, neighbours: list[Neighbour]) -> str | None:
    """`None` leaves the lemma to transliteration."""
    parse = analyser().parse(lemma)[0]
    is_name = bool(NAME_TAGS & parse.tag.grammemes) or not parse.is_known
    merits = {neighbour: _merit(lemma, neighbour) for neighbour in neighbours}
    ranked = sorted(merits, key=merits.__getitem__, reverse=True)
    behind = {english_stem(near.word.lower()): merits[near] - merits[ranked[0]] for near in ranked[::-1]}

    scores: dict[str, float] = {}
    for stem, count in links.stems.items():
        forms = links.forms[stem]
        share = count / (links.occurrences + 1)
        # Engines leave some words in Latin letters, case ending and all.
        is_english = zipf_frequency(forms.most_common(1)[0][0], "en") >= 2
        if is_english and share >= LEAST_SHARE and (stem in behind or count >= 0.6):
            word = _dictionary_form(forms, None if is_name else parse.tag.POS)
            scores[word] = share + NEIGHBOUR_WEIGHT * max(behind.get(stem, _FARTHEST), _FARTHEST)
    if ranked and _is_trusted(lemma, ranked[0], is_name):
        scores.setdefault(ranked[0].word.lower(), 0.0)
    return max(scores, key=scores.__getitem__, default=None)
