"""The model-written essays. `benchmarks/scan/essays/README.md` describes the format."""

import re
from dataclasses import dataclass
from pathlib import Path

TUNING = Path(__file__).with_name("essays")
TEST = Path(__file__).parents[2] / "benchmarks" / "scan" / "essays"


@dataclass(frozen=True)
class Essay:
    """`original` is the letter of the independent essay that this one is, or was made from."""

    topic: str
    original: str
    kind: str
    paragraphs: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"{self.topic}-{self.original}-{self.kind}"

    @property
    def text(self) -> str:
        return "\n\n".join(self.paragraphs)


def essays_by_topic(folder: Path) -> dict[str, list[Essay]]:
    topics = {}
    for path in sorted(folder.glob("*.txt")):
        parts = re.findall(r"^= (\w) ?(\w*)\n([^=]+)", path.read_text(encoding="utf-8"), re.MULTILINE)
        topics[path.stem] = [
            Essay(path.stem, original, kind or "original", tuple(text.splitlines()))
            for original, kind, text in parts
        ]
    return topics
