"""`find` on Quora's test questions, beside another checkout: python -m benchmarks.find.speed [CHECKOUT]"""

import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from benchmarks.find.data import quora_questions
from benchmarks.processes import PARAPHRASE, measure
from benchmarks.tables import print_table


def main() -> None:
    texts = quora_questions("test")
    checkouts = [Path(folder).resolve() for folder in sys.argv[1:]] + [Path(__file__).parents[2]]
    runs = {}
    with tempfile.TemporaryDirectory() as scratch:
        few, whole = Path(scratch) / "few.txt", Path(scratch) / "questions.txt"
        few.write_text("\n".join(texts[:30]), encoding="utf-8")
        whole.write_text("\n".join(texts), encoding="utf-8")
        for checkout in checkouts:
            with chdir(checkout):  # `python -m` imports from the working folder first.
                measure(*PARAPHRASE, "find", few)  # Builds the networks' cached graphs.
                runs[checkout] = measure(*PARAPHRASE, "find", whole)
    first = runs[checkouts[0]].seconds
    rows = [
        [checkout.name, f"{run.seconds:.1f}", f"{first / run.seconds:.2f}", f"{run.megabytes:,.0f}"]
        for checkout, run in runs.items()
    ]
    print_table(f"{len(texts):,} questions", ["checkout", "seconds", "times as fast", "peak MB"], rows)


if __name__ == "__main__":
    main()
