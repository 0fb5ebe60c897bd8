"""The words that make two texts differ in meaning: as a network is taught them, and as it marks them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from paraphrase.pairs import Span
from paraphrase.text.tokens import WORD

# For each text, the characters of the words that differ; None where that is not known.
DifferingWords = tuple[list[Span] | None, list[Span] | None]
UNKNOWN_WORDS: DifferingWords = (None, None)
UNKNOWN = -1
# Few words differ, so each counts for several that do not.
WEIGHT_OF_A_DIFFERING_WORD = 4.0
_LEAST_ODDS, _ODDS_BELOW_THE_STRONGEST = -1.0, 3.0


def token_targets(offsets: Sequence[Span], spans: Sequence[list[Span] | None]) -> NDArray[np.float32]:
    """1, 0 or `UNKNOWN` for each token, given its characters and the differing spans of its own text."""
    return np.array(
        [
            UNKNOWN if found is None or start == end else any(start < to and at < end for at, to in found)
            for (start, end), found in zip(offsets, spans, strict=True)
        ],
        np.float32,
    )


def padded_targets(rows: Sequence[NDArray[np.float32]], width: int) -> tuple[NDArray[np.float32], ...]:
    """The targets of a batch, and the weight of each."""
    targets = np.full((len(rows), width), UNKNOWN, np.float32)
    for place, row in enumerate(rows):
        targets[place, : len(row)] = row[:width]
    weights = np.select([targets > 0, targets == 0], [WEIGHT_OF_A_DIFFERING_WORD, 1.0]).astype(np.float32)
    return targets.clip(0), weights


def marked_runs(text: str, tokens: Sequence[tuple[Span, float]], strongest: float) -> list[Span]:
    """The runs of whole words that a network marks. `strongest` is the highest log-odds in the pair.

    >>> marked_runs("up to ten books", [((0, 2), 3), ((2, 5), 2), ((5, 9), -4), ((9, 15), -5)], 3)
    [(0, 5)]
    """
    least = max(_LEAST_ODDS, strongest - _ODDS_BELOW_THE_STRONGEST)
    marked = [(end - 1) for (start, end), odds in tokens if odds > least and start < end]
    runs: list[Span] = []
    for word in WORD.finditer(text):
        if any(word.start() <= place < word.end() for place in marked):
            follows = bool(runs) and word.start() - runs[-1][1] <= 1
            runs.append((runs.pop()[0] if follows else word.start(), word.end()))
    return runs
