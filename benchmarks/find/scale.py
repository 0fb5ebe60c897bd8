"""Processor time and memory of `find` and `topics` by size, and of `find` at a second threshold.

python -m benchmarks.find.scale [find] [topics] [threshold] [--model M] [--sizes SMALL LARGE]

The texts are a fixed shuffle of the distinct sentences of the corpora, so the larger set has more true pairs.
"""

import argparse
import random
import resource
import tempfile
from pathlib import Path

from benchmarks.processes import PARAPHRASE, measure
from benchmarks.tables import print_table
from paraphrase.io.tables.pair_table import open_pairs
from training.data.corpora import DATA, msrp, paraphraser, paws, stsb_scored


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


def run(command: str, texts: list[str], *flags: str) -> tuple[float, float]:
    """Processor seconds and peak megabytes. It is one process, so that its peak is the whole run's."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    with tempfile.TemporaryDirectory() as scratch:
        (file := Path(scratch) / "texts.txt").write_text("\n".join(texts), encoding="utf-8")
        megabytes = measure(*PARAPHRASE, command, file, "--jobs", "1", *flags).megabytes
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, megabytes


def report(title: str, runs: dict[str, tuple[float, float]]) -> None:
    first = next(iter(runs.values()))[0]
    rows = [
        [name, f"{time:.1f}", f"{time / first:.2f}", f"{peak:,.0f}"] for name, (time, peak) in runs.items()
    ]
    print_table(title, ["run", "seconds", "times the first row", "peak MB"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=["find", "topics", "threshold"])
    parser.add_argument("--model", default="fast")
    parser.add_argument("--sizes", type=int, nargs=2, default=(10_000, 100_000))
    flags = parser.parse_args()
    texts, model = sentences(), ("--model", flags.model)
    if len(texts) < max(flags.sizes):
        raise SystemExit(f"the corpora have only {len(texts):,} distinct sentences")
    for job in flags.jobs:
        if job != "threshold":
            report(
                f"{job}, `{flags.model}`",
                {f"{size:,}": run(job, texts[:size], *model) for size in flags.sizes},
            )
            continue
        with tempfile.TemporaryDirectory() as index:
            same = "find", texts[: flags.sizes[0]], *model, "--dedupe", "--index", index
            runs = {"first": run(*same), "at 0.9": run(*same, "--threshold", "0.9")}
        report(f"A second threshold on {flags.sizes[0]:,} texts, `{flags.model}`", runs)


if __name__ == "__main__":
    main()
