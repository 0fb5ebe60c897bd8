"""Time and memory of `scan` on a class: python -m benchmarks.scan.speed [OTHER_CHECKOUT]...

30 essays of 500 words are checked against each other, as a whole process, with the report. They are cut from
the short answers, so six are on each of five topics and many share text. Each checkout runs twice.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.processes import PARAPHRASE, measure
from paraphrase.io.documents.reading import read_document
from training.data.corpora import DATA

ESSAYS_A_TASK, WORDS = 6, 500


def write_class(folder: Path) -> None:
    for task in "abcde":
        answers = sorted((DATA / "short-answers").glob(f"g*_task{task}.txt"))
        words = " ".join(read_document(path).text for path in answers).split()
        for number in range(ESSAYS_A_TASK):
            essay = " ".join(words[number * WORDS : (number + 1) * WORDS])
            (folder / f"{task}{number}.txt").write_text(essay, encoding="utf-8")


def main() -> None:
    checkouts = [Path(__file__).parents[2], *(Path(path).resolve() for path in sys.argv[1:])]
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch) / "class").mkdir()
        write_class(folder)
        print("checkout\tseconds\tmegabytes")
        for checkout in checkouts:
            there = ["env", "-C", scratch, f"PYTHONPATH={checkout}"]
            runs = [measure(*there, *PARAPHRASE, "scan", "class", "--html", "report.html") for _ in range(2)]
            best = min(runs, key=lambda run: run.seconds)
            print(f"{checkout}\t{best.seconds:.1f}\t{best.megabytes:.0f}", flush=True)


if __name__ == "__main__":
    main()
