"""Processor time and memory of `diff` on long documents: python -m benchmarks.diff.growth [--model M]"""

import argparse
import os
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.diff.planting import Planted, Planter, names_in, untouched
from benchmarks.processes import PARAPHRASE, measure
from benchmarks.tables import print_table
from training.changes.documents import light_rewrites

PAGE = 1800  # Characters.


def reworded(pages: int, source: str) -> Planted:
    """Distinct texts, one after another, and their rewrites."""
    old, new = [], []
    for pair in dict(light_rewrites("train")[source]).items():
        if sum(map(len, old)) < pages * PAGE:
            first, second = untouched(pair).sentences
            old, new = old + first, new + second
    return Planted((old, new))


def run(document: Planted, model: str, folder: Path) -> tuple[float, float]:
    files = [folder / "old.txt", folder / "new.txt"]
    for file, text in zip(files, document.texts, strict=True):
        file.write_text(text, encoding="utf-8")
    before = sum(os.times()[2:4])
    megabytes = measure(*PARAPHRASE, "diff", *map(str, files), "--model", model).megabytes
    return sum(os.times()[2:4]) - before, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="default")
    parser.add_argument("--source", default="ru-essays", choices=["ru-essays", "quillbot"])
    options = parser.parse_args()
    long = reworded(100, options.source)
    copy = Planted((long.sentences[0], long.sentences[0]))
    kinds = Random(0).choices(["number", "name", "negation", "qualifier"], k=10)
    documents = {
        "10 pages, reworded": reworded(10, options.source),
        "100 pages, reworded": long,
        "100 pages, ten edits": Planter(names_in([copy])).reworded(copy, kinds),
    }
    with TemporaryDirectory() as folder:
        runs = {name: run(document, options.model, Path(folder)) for name, document in documents.items()}
    full = runs["100 pages, reworded"][0]
    rows = [(name, f"{time:.1f}", f"{time / full:.3f}", f"{peak:.0f}") for name, (time, peak) in runs.items()]
    header = ["documents", "processor seconds", "share of the longest", "peak MB"]
    print_table(f"{options.model}, {options.source}", header, rows)


if __name__ == "__main__":
    main()
