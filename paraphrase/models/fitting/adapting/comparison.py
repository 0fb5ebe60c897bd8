"""A model before and after adapting, on pairs that were held out from it."""

from dataclasses import dataclass
from functools import cached_property

from paraphrase.models.fitting.intervals import paired_difference
from paraphrase.models.scoring.scores import Scores
from paraphrase.pairs import Grades


@dataclass(frozen=True)
class BeforeAndAfter:
    """`after` is each pair's score from a model that was adapted on the other folds."""

    expected: Grades
    before: Scores
    after: Scores
    classes: int

    @cached_property
    def figures(self) -> dict[str, float]:
        """Both accuracies at the threshold 0.5, and their difference with its 95% interval."""
        before, after = (scores.grades(self.classes) == self.expected for scores in (self.before, self.after))
        return {"before": float(before.mean()), "after": float(after.mean())} | paired_difference(
            after, before
        )

    @property
    def is_better(self) -> bool:
        """Beyond what chance would explain."""
        return self.figures["difference_low"] > 0

    def __str__(self) -> str:
        low, gain, high = (100 * self.figures[f"difference{end}"] for end in ("_low", "", "_high"))
        if self.is_better:
            verdict = "The new model is better."
        elif gain > 0:
            verdict = "The new model may be no better: chance can explain that gain. More pairs would tell."
        else:
            verdict = "The new model is no better. Keep the one that it started from, or label more pairs."
        return (
            f"Accuracy on {len(self.expected):,} held-out pairs: {self.figures['before']:.1%} before, "
            f"{self.figures['after']:.1%} after ({gain:+.1f} points; "
            f"95% interval {low:+.1f} to {high:+.1f}). {verdict}"
        )
