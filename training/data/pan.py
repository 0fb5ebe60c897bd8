"""The PAN 2013 text alignment sample, in a half for tuning and a half for the final figure."""

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from xml.etree import ElementTree

from training.data.corpora import DATA

PAN = DATA / "pan13"
# Start and end in the document, then in the source.
Case = tuple[int, int, int, int]


@dataclass(frozen=True)
class DocumentPair:
    kind: str
    document: Path
    source: Path
    cases: list[Case]


def document_pairs(held_out: bool) -> list[DocumentPair]:
    """A hash of the suspicious document's name picks the half, so none is in both."""
    pairs = []
    for truth in sorted(PAN.glob("0*/*.xml")):
        document, _, source = truth.stem.partition("-source")
        if sha256(document.encode()).digest()[0] % 2 == held_out:
            features = ElementTree.parse(truth).iterfind("feature[@name='plagiarism']")
            paths = PAN / "susp" / f"{document}.txt", PAN / "src" / f"source{source}.txt"
            pairs.append(DocumentPair(truth.parent.name[3:], *paths, [_case(one.attrib) for one in features]))
    return pairs


def _case(feature: dict[str, str]) -> Case:
    start, source_start = int(feature["this_offset"]), int(feature["source_offset"])
    return (
        start,
        start + int(feature["this_length"]),
        source_start,
        source_start + int(feature["source_length"]),
    )
