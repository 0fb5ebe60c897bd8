"""Several toolkits, over one or more translations, as one table."""

import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from paraphrase.errors import ParaphraseError
from paraphrase.features.registry import make_toolkit, toolkit_named
from paraphrase.features.toolkit import LearningToolkit
from paraphrase.pairs import Floats, Grades, Pair, chunked
from paraphrase.progress import progress_bar
from paraphrase.translators.registry import make_translator

DEFAULT_TRANSLATORS = ("gloss",)
# The engines that read no file of the user's and send nothing anywhere.
OFFLINE_ENGINES = frozenset({"gloss", "none"})


@dataclass(frozen=True)
class Block:
    """The columns of one toolkit over one engine's translation; `engine` is None for the original text."""

    toolkit: str
    engine: str | None
    places: slice


class FeatureSet:
    """Columns are named `toolkit.column`, or `toolkit.column@engine` where there are several engines."""

    def __init__(
        self,
        toolkits: Sequence[str],
        translators: Sequence[str] | None = None,
        settings: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        settings = settings or {}
        if not toolkits:
            raise ParaphraseError("expected at least one toolkit")
        if strays := settings.keys() - set(toolkits):
            raise ParaphraseError(f"there are settings for {', '.join(sorted(strays))}, which is not in use")
        self.toolkits = {name: make_toolkit(name, settings.get(name, {})) for name in toolkits}
        engines = [make_translator(spec) for spec in translators or DEFAULT_TRANSLATORS]
        if len({engine.name for engine in engines}) < len(engines):
            raise ParaphraseError(
                f"two translators have one name: {', '.join(engine.name for engine in engines)}"
            )
        translates = any(toolkit_named(name).translated for name in toolkits)
        self.translators = {engine.name: engine for engine in engines if translates}
        self.columns: list[str] = []
        self.blocks: list[Block] = []
        # Time spent, by toolkit and engine. Translating is under the toolkit None.
        self.seconds: defaultdict[tuple[str | None, str | None], float] = defaultdict(float)
        for name, toolkit in self.toolkits.items():
            for engine in self.translators if toolkit_named(name).translated else [None]:
                suffix = f"@{engine}" if engine and len(engines) > 1 else ""
                start = len(self.columns)
                self.columns += [f"{name}.{column}{suffix}" for column in toolkit.columns]
                self.blocks.append(Block(name, engine, slice(start, len(self.columns))))

    @property
    def learning(self) -> dict[str, LearningToolkit]:
        """A toolkit that is set to use its `shipped` weights has nothing to learn."""
        return {
            name: toolkit
            for name, toolkit in self.toolkits.items()
            if isinstance(toolkit, LearningToolkit) and not getattr(toolkit, "shipped", False)
        }

    @property
    def is_neural(self) -> bool:
        return any(toolkit_named(name).neural for name in self.toolkits)

    @property
    def translates_offline(self) -> bool:
        return self.translators.keys() <= OFFLINE_ENGINES

    @property
    def pinned(self) -> dict[str, dict[str, Any]]:
        """For each toolkit, the settings that it worked out from this machine."""
        keys = {name: toolkit_named(name).pinned for name in self.toolkits}
        return {
            name: {key: getattr(toolkit, key) for key in keys[name]}
            for name, toolkit in self.toolkits.items()
        }

    @property
    def chunk_size(self) -> int:
        """Pairs to score at a time: enough to pay for the arrays, few enough for progress to show."""
        return 256 if self.is_neural else 1000

    def places_of(self, toolkits: Collection[str]) -> list[int]:
        blocks = (block.places for block in self.blocks if block.toolkit in toolkits)
        return [place for places in blocks for place in range(places.start, places.stop)]

    def fit(self, pairs: Sequence[Pair], grades: Grades, seed: int) -> None:
        for name, toolkit in self.learning.items():
            began = time.perf_counter()
            toolkit.fit(pairs, grades, seed)
            self.seconds[name, None] += time.perf_counter() - began

    def table(self, pairs: Sequence[Pair], toolkits: Collection[str] | None = None) -> Floats:
        """Every column for normalised pairs. With `toolkits`, the columns of the others are zero."""
        table = np.zeros((len(pairs), len(self.columns)))
        blocks = [block for block in self.blocks if toolkits is None or block.toolkit in toolkits]
        versions = {
            engine: self._version(pairs, engine) for engine in dict.fromkeys(b.engine for b in blocks)
        }
        with progress_bar("features", total=len(pairs)) as bar:
            for chunk in chunked(range(len(pairs)), self.chunk_size, pairs.__getitem__):
                rows = slice(chunk[0], chunk[-1] + 1)
                for block in blocks:
                    began = time.perf_counter()
                    table[rows, block.places] = self.toolkits[block.toolkit].score(
                        versions[block.engine][rows]
                    )
                    self.seconds[block.toolkit, block.engine] += time.perf_counter() - began
                if len(pairs) > self.chunk_size:
                    bar.update(len(chunk))
        return table

    def _version(self, pairs: Sequence[Pair], engine: str | None) -> Sequence[Pair]:
        if engine is None:
            return pairs
        began = time.perf_counter()
        texts = self.translators[engine].translate([text for pair in pairs for text in pair])
        self.seconds[None, engine] += time.perf_counter() - began
        return list(zip(texts[::2], texts[1::2], strict=True))
