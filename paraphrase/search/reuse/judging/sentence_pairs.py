"""The evidence about two sentences. Only likeness counts: a changed number or negation is still a copy."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from paraphrase.encoders.transformer import Array
from paraphrase.pairs import Floats
from paraphrase.search.retrieval.candidates import CandidateIndex
from paraphrase.search.reuse.judging.judges import ColumnJudge, Columns
from paraphrase.search.reuse.matching.sentence_table import SentenceTable
from paraphrase.search.reuse.matching.shared_words import Wording, shared
from paraphrase.text.ragged import Ids

_PAIRS_AT_ONCE = 1_000
_UNRELATED = 0.3  # The cosine of two words' vectors.
_LEAST_INFORMATION = 0.1


def relatedness(is_same: NDArray[np.bool_], cosines: Floats) -> Array:
    """Of words: from 0 for unrelated ones to 1 for the same."""
    return np.asarray(np.maximum(is_same, (cosines - _UNRELATED) / (1 - _UNRELATED)), np.float32)


@dataclass(frozen=True)
class SentencePairs:
    table: SentenceTable
    index: CandidateIndex
    wording: Wording

    def columns(self, ours: Ids, theirs: Ids) -> Columns:
        wording, vectors = self.wording, self.index.vectors
        firsts, seconds = self.table.text[ours], self.table.text[theirs]
        lemmas, weights = wording.rarest_lemmas[[firsts, seconds]], wording.rarest_weights[[firsts, seconds]]
        is_same = (lemmas[0][:, :, None] == lemmas[1][:, None]) & (lemmas[0][:, :, None] >= 0)
        cosines = wording.lemma_vectors[lemmas[0]] @ wording.lemma_vectors[lemmas[1]].transpose(0, 2, 1)
        related = relatedness(is_same, cosines)
        exactly, softly = (
            (np.array([grid.max(axis=2), grid.max(axis=1)]) * weights).sum(axis=2)
            for grid in (is_same, related)
        )
        information, words = weights.sum(axis=2) + _LEAST_INFORMATION, wording.words[[ours, theirs]]
        columns = {
            "likeness": self.index.likeness(firsts, seconds),
            "shared_information": np.sqrt(exactly[0]),
            "related_information": np.sqrt(softly.min(axis=0)),
            "meaning": np.einsum("ij,ij->i", wording.meanings[firsts], wording.meanings[seconds]),
            "phrases": shared(wording.phrases, ours, wording.phrases, theirs)
            / np.maximum(words.min(axis=0), 4),
            "fewer_words": np.log1p(words.min(axis=0)),
            "more_words": np.log1p(words.max(axis=0)),
            "translated": (wording.is_russian[ours] != wording.is_russian[theirs]).astype(float),
        }
        for name, found in ("covered", exactly), ("softly_covered", softly):
            columns[f"less_{name}"], columns[f"more_{name}"] = np.sort(found / information, axis=0)
        if vectors is not None:
            columns["cosine"] = np.einsum("ij,ij->i", vectors[firsts], vectors[seconds])
        return columns


class SentenceScorer:
    def __init__(self, pairs: SentencePairs, judge: ColumnJudge) -> None:
        self.index, self._pairs, self._judge = pairs.index, pairs, judge

    def probabilities(self, ours: Ids, theirs: Ids) -> Floats:
        log_odds = np.zeros(len(ours))
        for start in range(0, len(ours), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            log_odds[part] = self._judge.log_odds(self._pairs.columns(ours[part], theirs[part]))
        return np.asarray(expit(log_odds))
