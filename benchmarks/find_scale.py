"""Time and memory of `find --model fast` by size: python -m benchmarks.find_scale [SMALL LARGE]

The texts are a fixed shuffle of the distinct sentences of the corpora, so the larger set has more true pairs.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from paraphrase.io.pair_table import open_pairs
from training.corpora import DATA, msrp, paraphraser, paws, stsb_scored


def sentences() -> list[str]:
    splits = ("train", "dev", "test")
    pairs = [pair for corpus in (paraphraser, msrp, paws) for split in splits for pair in corpus(split).pairs]
    pairs += [
        pair
        for language in ("en", "ru")
        for split in splits
        for pair in stsb_scored(split, language, language)[0]
    ]
    for file in sorted((DATA / "snli").iterdir()):
        with open_pairs(file) as table:
            pairs += [row.pair for row in table]
    texts = sorted({" ".join(text.split()) for pair in pairs for text in pair})
    random.Random(0).shuffle(texts)
    return texts


def measure(name: str, texts: list[str], folder: Path) -> float:
    """One process, so that its peak memory is the whole run's."""
    (folder / "in.txt").write_text("\n".join(texts), encoding="utf-8")
    command = ["-m", "paraphrase", "find", "in.txt", "--model", "fast", "--jobs", "1", "-o", "out.jsonl"]
    began = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen([sys.executable, *command], cwd=folder).pid, 0)
    seconds = time.perf_counter() - began
    if status:
        raise SystemExit("find failed")
    cpu, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024
    pairs = (folder / "out.jsonl").read_bytes().count(b"\n")
    print(
        f"{name}\t{len(texts)}\t{pairs}\t{seconds:.1f}\t{cpu:.1f}\t{megabytes}",
        flush=True,
    )
    return seconds


def main() -> None:
    small, large = map(int, sys.argv[1:] or (10_000, 100_000))
    texts = sentences()
    print("run\ttexts\tpairs\tseconds\tprocessor_seconds\tpeak_mb")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        measure("identical", texts[:1] * large, folder)
        first = measure("small", texts[:small], folder)
        print(f"ratio of times: {measure('large', texts[:large], folder) / first:.1f}")


if __name__ == "__main__":
    main()
