"""Whole-process time and memory, and files of pairs to measure them on."""

import os
import random
import subprocess
import sys
from dataclasses import dataclass
from itertools import cycle, islice

from training.data.corpora import msrp

PARAPHRASE = [sys.executable, "-m", "paraphrase"]
# A child's peak memory starts from its parent's, so a small process starts the measured one.
_LAUNCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(bool(status))
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float  # The peak of the largest process.


def measure(*command):
    # Offline, so that nobody waits for the hub to say that a model has not changed.
    # With bytecode kept, so that nobody compiles its imports on every run.
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "PYTHONDONTWRITEBYTECODE": ""}
    run = subprocess.run(
        [sys.executable, "-c", _LAUNCHER, *command], capture_output=True, text=True, env=environment
    )
    if run.returncode:
        raise RuntimeError(run.stderr.strip().rpartition("\n")[2])
    seconds, kilobytes = map(float, run.stdout.split())
    return Run(seconds, kilobytes / 1024)


def write_pairs(path, pairs):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{first}\t{second}\n" for first, second in [("text_1", "text_2")])
        file.writelines(f"{first}\t{second}\n" for first, second in pairs)
    return path


def distinct_pairs(count):
    """MSRP's train pairs over and over, each text with two words replaced, so that none repeats."""
    chance, pairs = random.Random(0), msrp("train").pairs
    vocabulary = sorted({word for pair in pairs for word in pair[0].split()})

    def changed(text):
        words = text.split()
        for place in chance.sample(range(len(words)), 2):
            words[place] = chance.choice(vocabulary)
        return " ".join(words)

    return ((changed(first), changed(second)) for first, second in islice(cycle(pairs), count))
