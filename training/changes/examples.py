"""Aligned passages of faithful texts, as they are and with one edit."""

from dataclasses import dataclass
from itertools import chain
from random import Random

import numpy as np
from numpy.typing import NDArray

from paraphrase.models.scoring.long_text.passages import passages_of
from paraphrase.models.scoring.long_text.word_evidence import Doubt, Surroundings, WordEvidence
from paraphrase.pairs import Pair
from paraphrase.text.language import is_russian
from paraphrase.text.normalise import normalise
from paraphrase.text.sentences import sentence_spans
from training.changes import documents
from training.changes.edits import TAUGHT, Editor
from training.data.corpora import Split, is_sample
from training.generated.noise import add_noise
from training.planted.rewordings import partly_reworded

_DOCUMENTS = {
    "train": {"translation": 800, "ru-essays": 150, "ru-news": 150, "quillbot": 450},
    "dev": {"translation": 110, "ru-essays": 18, "ru-news": 36, "quillbot": 90},
}
_SHARE_OF_NEAR_COPIES = 0.15
_SHARE_EDITED = {"train": 0.9, "dev": 0.5}
_LESS_HELD = 0.15

# Its source, the number of its document there, its texts and what is around them.
_Passage = tuple[str, int, Pair, tuple[Surroundings, Surroundings]]


@dataclass(frozen=True)
class Example:
    """`edit` is empty for a faithful one. `before` is the evidence without the edit, if there is any."""

    source: str
    document: int
    pair: Pair
    evidence: WordEvidence
    edit: str = ""
    before: WordEvidence | None = None

    def differing(self) -> NDArray[np.bool_]:
        """Which doubts the edit raised."""
        known = {_name(doubt): doubt.held for doubt in self.before.doubts} if self.before else {}
        is_new = [doubt.held < known.get(_name(doubt), 2) - _LESS_HELD for doubt in self.evidence.doubts]
        return np.array(is_new, bool) & bool(self.edit)


def _name(doubt: Doubt) -> tuple[int, str]:
    return doubt.side, doubt.term.lemma


def _sentences(text: str) -> list[str]:
    return [normalise(text[start:end]) for start, end in sentence_spans(text)]


def _passages(split: Split, share: float) -> list[_Passage]:
    sets = {"translation": documents.translations(split)} | documents.light_rewrites(split)
    return [
        (source, number, passage.texts, passage.surroundings)
        for source, count in _DOCUMENTS[split].items()
        for number, (first, second) in enumerate(sets[source][: 2 if is_sample() else round(share * count)])
        for passage in passages_of((_sentences(first), _sentences(second)))
        if all(passage.texts) and not passage.is_unchanged
    ]


def _editors(passages: list[_Passage], random: Random) -> dict[bool, Editor]:
    """For Russian and for English."""
    pairs, editors = [pair for _, _, pair, _ in passages], {}
    for russian, language in ((True, "ru"), (False, "en")):
        sentences = [text for pair in pairs for text in pair if is_russian(text) == russian]
        rewordings = [pair for pair in pairs if is_russian(pair[0]) == is_russian(pair[1]) == russian]
        editors[russian] = Editor(language, sentences, rewordings, random)
    return editors


def examples(split: Split, share: float = 1.0) -> list[Example]:
    """Some passages also give a near copy, with a word or two reworded, as an editor leaves it."""
    random, found = Random(split), []
    passages = _passages(split, share)
    editors, taught = _editors(passages, random), dict.fromkeys(chain(*TAUGHT.values()))
    for source, document, pair, surroundings in passages:
        bases = [(source, pair, surroundings)]
        if random.random() < _SHARE_OF_NEAR_COPIES:
            side = random.randrange(2) if source == "translation" else 0
            text, language = pair[side], "ru" if is_russian(pair[side]) else "en"
            copy = None if source == "translation" else partly_reworded(pair, random)
            copy = copy or editors[language == "ru"].function_words.reworded(text)
            copy = copy or add_noise(text, language, random)
            bases.append(("near copy", (text, normalise(copy)), (surroundings[side],) * 2))
        for name, texts, around in bases:
            evidence = WordEvidence(texts, around)
            found.append(Example(name, document, texts, evidence))
            side = int(random.random() < 0.7)
            text, is_a_copy = texts[side], name == "near copy" and random.random() < 0.6
            editor = editors[is_russian(text)]
            if random.random() < _SHARE_EDITED[split] and (
                edit := editor.edited(text, taught if split == "train" else editor.edits)
            ):
                kept = text if is_a_copy else texts[1 - side]
                edited = (kept, edit[1]) if side else (edit[1], kept)
                before = None if is_a_copy else evidence
                found.append(Example(name, document, edited, WordEvidence(edited, around), edit[0], before))
    return found
