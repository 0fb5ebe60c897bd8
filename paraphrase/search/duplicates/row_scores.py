"""The model's probabilities for pairs of rows. With several columns of texts, it is the lowest column's."""

from collections.abc import Sequence

import numpy as np

from paraphrase.pairs import Floats
from paraphrase.search.duplicates.distinct import whole_texts
from paraphrase.search.duplicates.particulars import Cells
from paraphrase.search.retrieval.judged_pairs import JudgedPairs, JudgeOptions
from paraphrase.text.ragged import Ids


class Column:
    """`cells` has each row's position among the column's distinct texts."""

    def __init__(self, model: JudgeOptions, texts: Sequence[str]) -> None:
        places: dict[str, int] = {}
        self.cells = np.array([places.setdefault(text, len(places)) for text in texts], np.int64)
        self.scores = JudgedPairs(model, list(places))

    def probabilities(self, firsts: Ids, seconds: Ids) -> Floats:
        """Two empty cells match, as any two equal ones do."""
        ours, theirs, found = self.cells[firsts], self.cells[seconds], np.ones(len(firsts))
        unequal = ours != theirs
        found[unequal] = self.scores.probabilities(ours[unequal], theirs[unequal])
        return found


class RowScores(JudgedPairs):
    """Candidates are found by whole rows. Where those are single texts, there are no `columns`."""

    def __init__(self, model: JudgeOptions, rows: Sequence[Cells]) -> None:
        super().__init__(model, whole_texts(rows))
        self.columns = [Column(model, texts) for texts in zip(*rows, strict=True)] if len(rows[0]) > 1 else []

    def probabilities(self, firsts: Ids, seconds: Ids) -> Floats:
        if not self.columns:
            return super().probabilities(firsts, seconds)
        lowest = np.min([column.probabilities(firsts, seconds) for column in self.columns], axis=0)
        self._known.update(zip(self._codes(firsts, seconds), lowest.tolist(), strict=True))
        self.unfamiliar_pairs = sum(column.scores.unfamiliar_pairs for column in self.columns)
        return np.asarray(lowest)
