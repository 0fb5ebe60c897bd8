"""Whole-process time and memory, and files of pairs to measure them on."""

import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import cycle, islice

from training.corpora import msrp

PARAPHRASE = [sys.executable, "-m", "paraphrase"]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float  # The peak of the largest process.


def measure(*command):
    # Offline, so that nobody waits for the hub to say that a model has not changed.
    # With bytecode kept, so that nobody compiles its imports on every run.
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "PYTHONDONTWRITEBYTECODE": ""}
    with tempfile.TemporaryFile() as errors:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        if status:
            errors.seek(0)
            raise RuntimeError(errors.read().decode().strip().splitlines()[-1])
    return Run(seconds, usage.ru_maxrss / 1024)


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
