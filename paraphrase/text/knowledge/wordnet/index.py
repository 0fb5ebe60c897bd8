"""The compiled index, built on first use and kept in the user's cache."""

from functools import cache
from itertools import count
from pathlib import Path

import numpy as np

from paraphrase.storage import cached
from paraphrase.text.knowledge.wordnet.compiler import compile_index
from paraphrase.text.ragged import Ragged

INDEX_FILE = "wordnet-3.0-v1.npz"


class Index:
    """Reading checks every array's checksum, so a damaged file is noticed and built again."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file, np.load(file) as arrays:

            def ragged(name: str) -> Ragged:
                return Ragged(arrays[f"{name}_starts"], arrays[name])

            # By entry, which is a part of speech and a lemma: "ndog".
            self.entries = dict(zip(arrays["entries"].item().decode().split(), count()))
            self.uses = arrays["uses"]
            self.senses = ragged("senses")
            # By synset.
            self.information = arrays["information"]
            self.least_depth = arrays["least_depth"]
            self.most_depth = arrays["most_depth"]
            self.name_order = arrays["name_order"]
            self.relatives = ragged("relatives")
            self.opposites = ragged("opposites")
            self.gloss_words = ragged("gloss_words")
            self.ancestors = ragged("ancestors")  # A synset is the first of its own ancestors.
            # For each value of `ancestors`: the length of the upward path to it, and of the shortest path.
            self.steps = arrays["steps"]
            self.shortest_steps = arrays["shortest_steps"]
            lines = arrays["irregular"].item().decode().splitlines()
        self.irregular = {entry: lemmas for entry, *lemmas in map(str.split, lines)}


@cache
def index() -> Index:
    return cached(INDEX_FILE, compile_index, Index)
