"""One score for two long texts."""

from typing import NamedTuple

import numpy as np

from paraphrase.models.scoring.long_text.aligner import Sentences
from paraphrase.models.scoring.long_text.verdicts import Scorer, Verdict, verdicts_of
from paraphrase.models.scoring.long_text.weights import PassageWeights
from paraphrase.pairs import Pair
from paraphrase.text.sentences import pieces, sentence_spans

LONGEST_SENTENCE = 700


class WholeText(NamedTuple):
    """`weakest` is the passage that agrees least, which the reasons speak of."""

    probability: float
    precise: float
    weakest: Pair


def whole_text(pair: Pair, score: Scorer, weights: PassageWeights) -> WholeText | None:
    """It is below a threshold only if one of its changes is sure. None where there is nothing to align."""
    sentences = _sentences(pair[0]), _sentences(pair[1])
    if min(map(len, sentences)) == 1:
        return None
    verdicts = verdicts_of(sentences, score, weights)
    weakest = min(verdicts, key=lambda verdict: (verdict.in_text, verdict.log_odds, verdict.share))
    lengths = [sum(map(len, verdict.passage.texts)) for verdict in verdicts]
    precise = np.average([verdict.precise for verdict in verdicts], weights=lengths)
    return WholeText(weakest.probability_in_text, float(precise), _shown(weakest, verdicts, sentences))


def _sentences(text: str) -> list[str]:
    spans = (piece for span in sentence_spans(text, ()) for piece in pieces(text, span, LONGEST_SENTENCE))
    return [text[start:end] for start, end in spans] or [text]


def _shown(weakest: Verdict, verdicts: list[Verdict], sentences: Sentences) -> Pair:
    """A sentence that one text lacks is shown against one that the other lacks, or else after a neighbour."""
    texts = weakest.passage.texts
    if all(texts):
        return texts
    side = int(not texts[0])
    place = weakest.passage.group.sides[side].start
    height = place * len(sentences[1 - side]) / len(sentences[side])
    others = [verdict.passage for verdict in verdicts if verdict.passage.texts[1 - side]]
    near = min(others, key=lambda each: (all(each.texts), abs(each.group.sides[1 - side].start + 1 - height)))
    first, second = (" ".join(filter(None, both)) for both in zip(near.texts, texts, strict=True))
    return first, second
