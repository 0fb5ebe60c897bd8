"""Whether each passage keeps its meaning, and whether the text as a whole surely does not."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from paraphrase.models.scoring.long_text.aligner import Group, Sentences
from paraphrase.models.scoring.long_text.passages import Passage, passages_of
from paraphrase.models.scoring.long_text.terms import Kind, terms_of
from paraphrase.models.scoring.long_text.weights import PassageWeights, passage_signs, word_classifier
from paraphrase.models.scoring.long_text.word_evidence import Doubt
from paraphrase.models.scoring.scores import Scores, Stage
from paraphrase.pairs import Floats, Pair, chunked
from paraphrase.progress import progress_bar
from paraphrase.text.language import is_russian

# Scores each pair as it is, however long.
Scorer = Callable[[Sequence[Pair]], Scores]

_PASSAGES_AT_ONCE = 64
# Changed sentences that match less of their terms than this are not one sentence any more.
_LEAST_SHARE = 0.2
# The weight of about three words. A shorter sentence may be inside a reworded neighbour, unrecognised.
_SLIGHT = 1.7
# A missed number costs more than a needless row, so these log-odds against one list its passage.
_DOUBT_OF_A_NUMBER = -1.0


@dataclass
class Verdict:
    """`log_odds` are that the passage keeps its meaning, and `in_text` the same with the margin for its text.

    `precise` is the pair model's. `doubts` are the terms that may differ, the likeliest first. A change
    that `is_plain_to_see` needs no margin.
    """

    passage: Passage
    log_odds: float
    precise: float = 0.0
    doubts: list[tuple[float, Doubt]] = field(default_factory=list)
    share: float = 0.0
    is_plain_to_see: bool = False
    in_text: float = math.inf

    @property
    def probability(self) -> float:
        return _probability(self.log_odds)

    @property
    def probability_in_text(self) -> float:
        return _probability(self.in_text)


def _probability(log_odds: float) -> float:
    return 0.5 + math.tanh(log_odds / 2) / 2


def verdicts_of(sentences: Sentences, score: Scorer, weights: PassageWeights) -> list[Verdict]:
    """Every sentence is in exactly one. Sentences that are word for word the same cost no model's time."""
    passages = passages_of(sentences)
    reworded = [each for each in passages if all(each.texts) and not each.is_unchanged]
    lone = [each for each in passages if not all(each.texts)]
    owners = {(side, place): each for each in reworded for side in (0, 1) for place in each.group.sides[side]}
    slight = {each: _with_neighbour(each, owners) for each in lone}
    judged = dict(_judged([*reworded, *filter(None, slight.values())], score, weights))
    verdicts = [judged[each] for each in reworded]
    verdicts += [Verdict(each, judged[read].log_odds if read else -math.inf) for each, read in slight.items()]
    found = np.array([verdict.log_odds for verdict in verdicts])
    is_translation = len({is_russian(" ".join(side[:100])) for side in sentences}) > 1
    margin = weights.translation_margin if is_translation else weights.rewrite_margin
    for verdict, odds in zip(verdicts, with_margins(found, margin).tolist(), strict=True):
        verdict.in_text = verdict.log_odds if verdict.is_plain_to_see else odds
    unchanged = [Verdict(each, math.inf, 1.0, share=1.0) for each in passages if each.is_unchanged]
    return unchanged + [part for verdict in verdicts for part in _parted(verdict)]


def with_margins(log_odds: Floats, margin: float) -> Floats:
    """Benjamini and Hochberg's rule: among many passages, a few look changed by chance, but not many.

    >>> with_margins(np.array([-1.0, 3, 3]), 0).round(1), with_margins(np.array([-1.0, -1, -1]), 0)
    (array([0.1, 3. , 3. ]), array([-1., -1., -1.]))
    """
    order, adjusted = np.argsort(log_odds, kind="stable"), np.empty(len(log_odds))
    margins = (margin + np.log(len(order) / np.arange(1, len(order) + 1))).clip(0)
    adjusted[order] = np.minimum.accumulate((log_odds[order] + margins)[::-1])[::-1]
    return adjusted


def _with_neighbour(lone: Passage, owners: dict[tuple[int, int], Passage]) -> Passage | None:
    """None for a sentence that is surely dropped or added."""
    side = int(not lone.group.first)
    place = lone.group.sides[side].start
    neighbour = owners.get((side, place - 1)) or owners.get((side, place + 1))
    if not neighbour or terms_of(lone.texts[side]).weight > _SLIGHT:
        return None
    runs = list(neighbour.group.sides)
    runs[side] = range(min(runs[side].start, place), max(runs[side].stop, place + 1))
    return Passage(lone.sentences, Group(*runs))


def _judged(
    passages: list[Passage], score: Scorer, weights: PassageWeights
) -> Iterator[tuple[Passage, Verdict]]:
    with progress_bar("judging", total=len(passages), unit="passages") as bar:
        for chunk in chunked(passages, _PASSAGES_AT_ONCE, lambda passage: passage.texts):
            scores = score([passage.texts for passage in chunk])
            found = [passage.word_evidence() for passage in chunk]
            for row, word_odds in enumerate(word_classifier().log_odds(found)):
                passage, evidence = chunk[row], found[row]
                odds = weights.log_odds(evidence, passage_signs(evidence, word_odds, scores.probability[row]))
                doubts = sorted(
                    zip(word_odds.tolist(), evidence.doubts, strict=True), key=lambda each: -each[0]
                )
                numbers = (each for each, doubt in doubts if doubt.term.kind == Kind.NUMBER)
                if (number := next(numbers, -math.inf)) > _DOUBT_OF_A_NUMBER:
                    odds = min(odds, _DOUBT_OF_A_NUMBER - number)
                odds = {Stage.CONFLICT: -math.inf, Stage.SAME_TEXT: math.inf}.get(scores.stage[row], odds)
                is_plain = any(_is_plain_to_see(*doubt, evidence.has_one_edit) for doubt in doubts)
                precise = float(scores.precise[row])
                yield passage, Verdict(passage, odds, precise, doubts, evidence.share, is_plain)
            bar.update(len(chunk))


def _is_plain_to_see(log_odds: float, doubt: Doubt, is_only_edit: bool) -> bool:
    """Free rewording raises false doubts, but hardly ever puts one number in another's place."""
    if is_only_edit:
        return log_odds > 0 and doubt.term.kind != Kind.PLAIN
    return log_odds > 0 and doubt.rival is not None and doubt.term.kind == doubt.rival.kind == Kind.NUMBER


def _parted(verdict: Verdict) -> list[Verdict]:
    """Two sentences that only stood in one place were dropped and added. A table's cell was changed."""
    texts = verdict.passage.texts
    is_a_cell = all(len(terms_of(text)) <= 2 for text in texts)
    if verdict.log_odds >= 0 or verdict.share >= _LEAST_SHARE or not all(texts) or is_a_cell:
        return [verdict]
    return [Verdict(part, verdict.log_odds, in_text=verdict.in_text) for part in verdict.passage.parted()]
