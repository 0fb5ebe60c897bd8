"""Time and memory of Kravchenko's toolkits on the longest and most awkward pairs that they accept.

Run as `python -m benchmarks.toolkit_limits [TOOLKIT...]`. It fails if a pair takes a minute or 2 GB.
"""

import random
import resource
import sys
import time
from collections.abc import Iterator

from wordfreq import top_n_list

from paraphrase.features.registry import make_source
from paraphrase.features.word_grids import MAX_DISTINCT_WORDS
from paraphrase.pairs import MAX_TEXT_CHARACTERS, Pair

TOOLKITS = ("bleu", "difflib", "contrast", "dkpro", "li", "umbc", "semilar")


def awkward_pairs() -> Iterator[tuple[str, Pair]]:
    rng, size = random.Random(0), MAX_TEXT_CHARACTERS
    yield "one letter", ("a" * size, "a" * (size // 2) + "b" + "a" * (size // 2 - 1))
    yield "one letter against two", ("a" * size, "ab" * (size // 2))
    yield "one word", ("set " * (size // 4 - 1) + "set", "run " * (size // 4 - 1) + "set")
    yield "two letters at random", ("".join(rng.choices("ab", k=size)), "".join(rng.choices("ab", k=size)))
    first, second = ("".join("a" * length + gap for length in range(1, 445)) for gap in "bc")
    yield "runs of every length", (first, second)
    # The commonest words have the most senses.
    common = [word for word in top_n_list("en", 6000) if word.isalpha()][: MAX_DISTINCT_WORDS - 100]
    first, second = (" ".join(rng.sample(common * 3, 3 * len(common)))[:size].strip() for _ in range(2))
    yield "most distinct words", (first, second)


def main(toolkits: list[str]) -> None:
    slowest = peak = 0.0
    for name in toolkits or TOOLKITS:
        source = make_source(name, {})
        for case, pair in awkward_pairs():
            start = time.process_time()
            source.score([pair])
            seconds = time.process_time() - start
            slowest = max(slowest, seconds)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{name:9} {case:23} {seconds:5.1f} s {peak:6.0f} MB at most so far", flush=True)
    sys.exit(slowest > 60 or peak > 2000)


if __name__ == "__main__":
    main(sys.argv[1:])
