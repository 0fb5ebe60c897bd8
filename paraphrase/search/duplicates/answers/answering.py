"""Each question's best answers, with their decisions, wherever the FAQ is held."""

from typing import Any, NamedTuple

import numpy as np

from paraphrase.search.duplicates.answers.faq import TAUGHT
from paraphrase.search.duplicates.answers.rule import Decision, Rule
from paraphrase.search.duplicates.answers.shortlists import Shortlist, Shortlister
from paraphrase.search.retrieval.judged_pairs import JudgeOptions, PairScores
from paraphrase.search.retrieval.ranking import best_matches
from paraphrase.search.store.store import Neighbours

# For each query: a row, its text's position, the pair's probability, and the score.
_Ranked = dict[int, list[tuple[int, int, float, float]]]


class Answer(NamedTuple):
    """`row` is the answer's nearest wording, and `text` that row's, normalised."""

    row: int
    text: str
    probability: float
    score: float
    confidence: float
    decision: Decision


class Answerer:
    """`unfamiliar_pairs` counts those in a language that the model was not built for."""

    def __init__(self, model: JudgeOptions, shortlister: Shortlister, rule: Rule, top: int) -> None:
        self._model, self._shortlister, self._rule, self._top = model, shortlister, rule, top
        self.unfamiliar_pairs = 0

    def answers(self, near: Neighbours) -> dict[int, list[Answer]]:
        """By the query's position, the best first."""
        loaded, lists = self._shortlister.shortlists(near, self._top)
        is_grouped = self._shortlister.faq.is_grouped
        scores = PairScores(self._model, (loaded if is_grouped else near).encoded)
        ranked = self._by_answer(scores, lists) if is_grouped else self._by_text(scores, near)
        self.unfamiliar_pairs += scores.unfamiliar_pairs
        answers: dict[int, list[Answer]] = {}
        for query, shortlist in lists.items():
            confidences = self._rule.confidences(shortlist)
            by_row = dict(zip(shortlist.rows.tolist(), confidences.tolist(), strict=True))
            doubtful = shortlist.rows[shortlist.are_doubtful]
            for place, (row, partner, probability, score) in enumerate(ranked.get(query, [])[: self._top]):
                confidence = by_row.get(row, 0.0)
                decision = self._rule.decision(
                    confidence, confidences.sum(), place == 0 and row not in doubtful
                )
                answer = Answer(
                    row, scores.index.texts[partner], probability, score, round(confidence, 6), decision
                )
                answers.setdefault(query, []).append(answer)
        return answers

    def _by_answer(self, scores: PairScores[Any], lists: dict[int, Shortlist]) -> _Ranked:
        best = []
        for query, one in lists.items():
            own = self._rule.scores(one).round(6)
            order = np.lexsort((one.answers, -self._rule.confidences(one), -own))
            for at in order[one.rows[order] != TAUGHT][: self._top]:
                best.append((query, int(one.partners[at]), int(one.rows[at]), float(own[at])))
        pairs = np.array([one[:2] for one in best], np.int64).reshape(-1, 2)
        ranked: _Ranked = {}
        for (query, partner, row, score), probability in zip(
            best, scores.probabilities(*pairs.T).tolist(), strict=True
        ):
            ranked.setdefault(query, []).append((row, partner, probability, score))
        return ranked

    def _by_text(self, scores: PairScores[Any], near: Neighbours) -> _Ranked:
        """With one wording an answer, as with past tickets, the model's verdict on the pair helps to rank."""
        faq = self._shortlister.faq
        return {
            query: [
                (row, *match)
                for match in matches
                for row in faq.rows[faq.wordings_of([near.keys[match.partner]], self._top)].tolist()
            ]
            for query, matches in best_matches(scores, near.found, near.query_tokens, self._top).items()
        }
