"""How `fast` grows with rows and cores, on an idle machine: python -m benchmarks.pairs.scale"""

import tempfile
from pathlib import Path

from benchmarks.processes import PARAPHRASE, distinct_pairs, measure, write_pairs
from benchmarks.tables import print_table

if __name__ == "__main__":
    runs = {}
    with tempfile.TemporaryDirectory() as scratch:
        for count, jobs in [(100_000, 2), (100_000, 1), (1_000_000, 2)]:
            file = write_pairs(Path(scratch) / "pairs.tsv", distinct_pairs(count))
            runs[count, jobs] = measure(*PARAPHRASE, "classify", file, "--model", "fast", "--jobs", str(jobs))
    base = runs[100_000, 2]
    rows = [
        [
            f"{count:,}",
            jobs,
            f"{run.seconds:.1f}",
            f"{run.seconds / base.seconds:.2f}",
            f"{run.megabytes:.0f}",
            f"{run.megabytes / base.megabytes:.2f}",
        ]
        for (count, jobs), run in runs.items()
    ]
    print_table(
        "Growth",
        ["pairs", "--jobs", "seconds", "times the first row", "peak MB", "times the first row"],
        rows,
    )
