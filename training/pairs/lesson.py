"""Pairs, with all that a network is taught about them."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from paraphrase.networks.targets import Targets
from paraphrase.networks.word_targets import UNKNOWN_WORDS, DifferingWords
from paraphrase.pairs import Pair


@dataclass(frozen=True)
class Lesson:
    pairs: list[Pair]
    targets: Targets
    words: list[DifferingWords]

    @classmethod
    def of_pairs(cls, pairs: list[Pair], targets: Targets) -> "Lesson":
        return cls(pairs, targets, [UNKNOWN_WORDS] * len(pairs))

    @classmethod
    def joined(cls, lessons: list["Lesson"]) -> "Lesson":
        targets = (
            np.concatenate([vars(each.targets)[part] for each in lessons]) for part in ("values", "weights")
        )
        pairs = [pair for each in lessons for pair in each.pairs]
        return cls(pairs, Targets(*targets), [words for each in lessons for words in each.words])

    def __len__(self) -> int:
        return len(self.pairs)

    def rows(self, rows: np.ndarray | list[int]) -> "Lesson":
        targets = Targets(self.targets.values[rows], self.targets.weights[rows])
        return Lesson([self.pairs[row] for row in rows], targets, [self.words[row] for row in rows])

    def sample(self, size: int) -> "Lesson":
        """A size past its own repeats its pairs, as evenly as may be."""
        return self.rows(np.resize(np.random.default_rng(0).permutation(len(self)), size if len(self) else 0))

    def write(self, file: Path) -> None:
        targets = (part.astype(float).round(3).tolist() for part in vars(self.targets).values())
        rows = zip(self.pairs, *targets, self.words, strict=True)
        file.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")

    @classmethod
    def read(cls, file: Path) -> "Lesson":
        with file.open(encoding="utf-8") as lines:
            pairs, values, weights, words = zip(*map(json.loads, lines), strict=True)
        targets = Targets(np.array(values, np.float32), np.array(weights, np.float32))
        return cls(list(map(tuple, pairs)), targets, list(map(tuple, words)))
