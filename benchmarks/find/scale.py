"""Time and memory of `find --model fast` by size: python -m benchmarks.find.scale [SMALL LARGE]

The texts are a fixed shuffle of the distinct sentences of the corpora, so the larger set has more true pairs.
"""

import random
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import PARAPHRASE, Run, measure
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


def find(texts: list[str]) -> Run:
    """One process, so that its peak memory is the whole run's."""
    with tempfile.TemporaryDirectory() as scratch:
        (file := Path(scratch) / "texts.txt").write_text("\n".join(texts), encoding="utf-8")
        return measure(*PARAPHRASE, "find", file, "--model", "fast", "--jobs", "1")


def main() -> None:
    small, large = map(int, sys.argv[1:] or (10_000, 100_000))
    texts = sentences()
    if len(texts) < large:
        raise SystemExit(f"the corpora have only {len(texts):,} distinct sentences")
    runs = {
        f"{small:,}": find(texts[:small]),
        f"{large:,}": find(texts[:large]),
        f"{large:,}, all the same": find(texts[:1] * large),
    }
    first = runs[f"{small:,}"].seconds
    rows = [
        [name, f"{run.seconds:.1f}", f"{run.seconds / first:.1f}", f"{run.megabytes:,.0f}"]
        for name, run in runs.items()
    ]
    print_table("Growth", ["texts", "seconds", "times the first row", "peak MB"], rows)


if __name__ == "__main__":
    main()
