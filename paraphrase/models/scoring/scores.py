"""What a model says of a batch of pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message
from paraphrase.pairs import Floats, Grade, Grades

DEFAULT_THRESHOLD = 0.5
_AS_GIVEN = slice(None)


class Stage(IntEnum):
    """What decided a pair. From `CHEAP_FEATURES` on, a classifier did."""

    CONFLICT = -1
    EMPTY_TEXT = 0
    SAME_TEXT = 1
    CHEAP_FEATURES = 2
    ALL_FEATURES = 3

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True)
class Scores:
    """`probability` is of any kind of paraphrase; `precise` is the chance that, if one, it is precise.

    `unfamiliar` marks pairs in a language that the model was not trained on.
    """

    probability: Floats
    precise: Floats
    stage: NDArray[np.int8]
    unfamiliar: NDArray[np.bool_]

    @classmethod
    def joined(cls, parts: Sequence["Scores"], order: NDArray[np.intp] | slice = _AS_GIVEN) -> "Scores":
        return cls(
            **{name: np.concatenate([vars(part)[name] for part in parts])[order] for name in vars(parts[0])}
        )

    def grades(self, classes: int = 2, threshold: float = DEFAULT_THRESHOLD) -> Grades:
        """The threshold parts paraphrases from the rest with three classes as it does with two."""
        if not 0 <= threshold <= 1:
            raise ParaphraseError(Message("expected a threshold from 0 to 1, got {given}", given=threshold))
        accepted = (self.probability >= threshold) & (self.stage > Stage.EMPTY_TEXT)
        kinds = np.where(self.precise >= 0.5, Grade.PRECISE_PARAPHRASE, Grade.NEAR_PARAPHRASE)
        return np.asarray(accepted * (kinds if classes == 3 else Grade.PARAPHRASE), np.int64)

    def by_class(self, classes: int = 2) -> Floats:
        """A column for each of `CLASSES[classes]`."""
        shares = [1 - self.precise, self.precise] if classes == 3 else [1.0]
        return np.column_stack([1 - self.probability, *(self.probability * share for share in shares)])

    def concerns(self) -> dict[str, NDArray[np.intp]]:
        """The rows that a user should be warned of, by what is the matter with them."""
        rows: dict[str, NDArray[np.intp]] = {
            Message("an empty text, so counted as non-paraphrase"): np.flatnonzero(
                self.stage == Stage.EMPTY_TEXT
            ),
            Message("a language that the model was not built for"): np.flatnonzero(self.unfamiliar),
        }
        return {matter: found for matter, found in rows.items() if len(found)}
