"""`scan --model fast` on the worst files within the limits: python -m benchmarks.scan.limits [CHARACTERS]

Each case runs at a tenth of the size and at the full size. Linear time gives a ratio of about 10.
"""

import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from paraphrase.errors import ParaphraseError
from paraphrase.io.documents.document import MAX_DOCUMENT_CHARACTERS
from paraphrase.search import scan
from paraphrase.search.reuse.reading.sentences import MAX_SENTENCES
from training.data.pan import PAN

SENTENCE = "The harbour at Lindisholm was dredged in 1874 so that steamers could unload coal at any tide. "
REPEATED = {
    "one word.txt": "a",
    "one sentence.txt": SENTENCE,
    "no full stop.txt": "слово, word ",
    "initials.txt": "A. b. ",
    "full stops.txt": ".",
    "short lines.txt": "Ab\n",
    "open quotes.txt": f'«“‘ "{SENTENCE}',
    "brackets.md": "[a](",
    "nested quotes.md": "> > > > ab\n",
    "nested lists.md": "- - - - ab\n",
    "unclosed tags.html": "<a b=",
    "cells.html": "<td>ab",
}


def filled(unit: str, length: int) -> str:
    """A sentence and then the unit, for as long as the limits on characters, lines and sentences allow."""
    times = length // len(unit)
    if unit.lower().endswith(("ab", "ab\n")):
        times = (MAX_SENTENCES - 1) * length // MAX_DOCUMENT_CHARACTERS
    return (SENTENCE + unit * times)[:length]


def seconds_for(name: str, text: str, copies: int = 2) -> float:
    """Copies of the text are checked against each other, and the page is made."""
    with tempfile.TemporaryDirectory() as scratch:
        for copy in range(copies):
            (Path(scratch) / f"{copy} {name}").write_text(text, encoding="utf-8")
        began = time.process_time()
        with suppress(ParaphraseError):
            scan(scratch, model="fast").to_html()
        return time.process_time() - began


def show(name: str, size: int, run: Callable[[int], float]) -> None:
    tenth, whole = run(size // 10), run(size)
    print(f"{name}\t{whole:.1f}\t{whole / tenth:.1f}", flush=True)


def main() -> None:
    size = int(sys.argv[1]) if sys.argv[1:] else MAX_DOCUMENT_CHARACTERS
    warnings.simplefilter("ignore")
    prose = "".join(path.read_text(encoding="utf-8") for path in sorted(PAN.glob("s*/*.txt")))
    seconds_for("warm-up.txt", prose[:5000] + " Слово.")
    print("case\tprocessor_seconds\tratio")
    show("prose", size, lambda length: seconds_for("prose.txt", prose[:length]))
    for name, unit in REPEATED.items():
        show(name, size, lambda length, name=name, unit=unit: seconds_for(name, filled(unit, length)))
    print(f"100 copies of 5,000 characters\t{seconds_for('essay.txt', prose[:5000], 100):.1f}")


if __name__ == "__main__":
    main()
