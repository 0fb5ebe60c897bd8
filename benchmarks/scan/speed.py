"""Processor time and memory of `scan` on real classes: python -m benchmarks.scan.speed [MODEL]

Each figure is of a whole process. The yardstick reads the same files, and only encodes their sentences.
"""

import resource
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import PARAPHRASE, measure
from training.data.essay_sets import classes

_SIZES = 40, 400
_ONLY_ENCODING = """
import sys
from pathlib import Path
from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.text_encoder import DEFAULT_ENCODER, text_encoder
from paraphrase.text.sentences import sentence_spans
texts = [path.read_text("utf-8") for path in Path(sys.argv[1]).iterdir()]
sentences = [text[start:end] for text in texts for start, end in sentence_spans(text)]
text_encoder(find_checkpoint(DEFAULT_ENCODER)).sentence_vectors(sentences)
"""


def cost(*command: str) -> tuple[float, float]:
    """Processor seconds and megabytes."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    megabytes = measure(*command).megabytes
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, megabytes


def main() -> None:
    # The largest topics come first, so the small class has one topic and the large one six.
    essays = [
        text for topic in sorted(classes("persuade", "train").values(), key=len)[::-1] for text in topic
    ]
    print("run\tprocessor_seconds\tratio_to_the_row_above\tmegabytes")
    with tempfile.TemporaryDirectory() as scratch:
        commands = {
            f"only encoding {_SIZES[0]}": [sys.executable, "-c", _ONLY_ENCODING, f"{scratch}/{_SIZES[0]}"]
        }
        for size in _SIZES:
            (folder := Path(scratch) / str(size)).mkdir()
            for number, text in enumerate(essays[:size]):
                (folder / f"{number}.txt").write_text(text, encoding="utf-8")
            commands[f"scan of {size}"] = [
                *PARAPHRASE,
                "scan",
                str(folder),
                "--model",
                *(sys.argv[1:] or ["default"]),
            ]
        above = None
        for name, command in commands.items():
            seconds, megabytes = cost(*command)
            print(f"{name}\t{seconds:.1f}\t{seconds / (above or seconds):.2f}\t{megabytes:.0f}", flush=True)
            above = seconds


if __name__ == "__main__":
    main()
