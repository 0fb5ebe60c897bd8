"""Sentence vectors and pair features for training `scan`, each worked out once and kept between runs."""

import pickle
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from paraphrase.features.feature_set import FeatureSet
from paraphrase.models.scoring.judge import in_fixed_order
from paraphrase.pairs import Floats, Pair
from paraphrase.search.retrieval.index_folder import IndexFolder, Row


class KeptWork(IndexFolder):
    """Stands in for the index folder, which would read all its files again for each pair of documents."""

    def __init__(self, features: FeatureSet, file: Path | None) -> None:
        super().__init__()
        self.features, self._file = features, file
        self._kept: dict = pickle.loads(file.read_bytes()) if file and file.exists() else {}

    def rows(self, kind: str, texts: Sequence, encode: Callable[[list], Iterable[Row]]) -> list[Row]:
        known = self._kept.setdefault(kind, {})
        if missing := [text for text in dict.fromkeys(texts) if text not in known]:
            known.update(zip(missing, encode(missing), strict=True))
        return [known[text] for text in texts]

    def table(self, pairs: Sequence[Pair], toolkits: Sequence[str]) -> Floats:
        """The columns of those toolkits, in the order of `features`."""
        ordered = [in_fixed_order(pair) for pair in pairs]
        sources = {name: source for name, source in self.features.toolkits.items() if name in toolkits}
        return np.hstack(
            [
                np.reshape(self.rows(name, ordered, source.score), (len(pairs), len(source.columns)))
                for name, source in sources.items()
            ]
        )

    def save(self) -> None:
        if self._file:
            self._file.write_bytes(pickle.dumps(self._kept))
