"""Time and memory of the toolkits on the longest and most awkward pairs that they accept.

Run as `python -m benchmarks.pairs.toolkit_limits [TOOLKIT or MODEL...]`.
It fails if a pair takes 2 GB or a minute, or two minutes in a network.
"""

import random
import resource
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from wordfreq import top_n_list

from paraphrase.features.kravchenko.word_grids import MAX_DISTINCT_WORDS
from paraphrase.features.registry import TOOLKITS, make_toolkit
from paraphrase.models.folder import load_model
from paraphrase.networks.rivals.registry import RIVALS
from paraphrase.pairs import MAX_TEXT_CHARACTERS, Pair

# A toolkit that learns runs inside a shipped model that has it. None has a rival of BPD-IDE.
MODEL_WITH = {"bpd-ide": "stacked", "cross-encoder": "default"}


def awkward_pairs() -> Iterator[tuple[str, Pair]]:
    rng, size = random.Random(0), MAX_TEXT_CHARACTERS
    yield "one letter", ("a" * size, "a" * (size // 2) + "b" + "a" * (size // 2 - 1))
    yield "one letter against two", ("a" * size, "ab" * (size // 2))
    yield "one word", ("set " * (size // 4 - 1) + "set", "run " * (size // 4 - 1) + "set")
    yield "two letters at random", ("".join(rng.choices("ab", k=size)), "".join(rng.choices("ab", k=size)))
    first, second = ("".join("a" * length + gap for length in range(1, 445)) for gap in "bc")
    yield "runs of every length", (first, second)
    # The commonest words have the most senses.
    for language in ("en", "ru"):
        common = [word for word in top_n_list(language, 6000) if word.isalpha()][: MAX_DISTINCT_WORDS - 100]
        first, second = (" ".join(rng.sample(common * 3, 3 * len(common)))[:size].strip() for _ in range(2))
        yield f"most distinct words, {language}", (first, second)
    first, second = (". ".join(map(str, rng.choices(range(1000), k=size)))[:size] for _ in range(2))
    yield "numbered sentences", (first, second)


def is_within_bounds(name: str) -> bool:
    scorer = make_toolkit(name, {}) if name in TOOLKITS else load_model(name).judge
    slowest = peak = 0.0
    for case, pair in awkward_pairs():
        start = time.perf_counter()
        scorer.score([pair])
        seconds = time.perf_counter() - start
        slowest = max(slowest, seconds)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{name:9} {case:23} {seconds:5.1f} s {peak:6.0f} MB at most so far", flush=True)
    is_neural = TOOLKITS[name].neural if name in TOOLKITS else scorer.features.is_neural
    return slowest <= (120 if is_neural else 60) and peak <= 2000


def main(names: list[str]) -> None:
    names = [MODEL_WITH.get(name, name) for name in names or TOOLKITS if name not in RIVALS]
    # A process for each, so that the peak is its own.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        sys.exit(not all(list(pool.map(is_within_bounds, names))))


if __name__ == "__main__":
    main(sys.argv[1:])
