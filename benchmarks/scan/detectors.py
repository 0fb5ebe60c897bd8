"""`scan` and its peer, copydetect, behind one call."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from io import StringIO
from typing import NamedTuple

import numpy as np

from paraphrase.io.documents.document import Document
from paraphrase.search import scan
from training.data.pan import Case

# copydetect's defaults: the characters of a fingerprint, and the share from which it reports a pair.
_PEER_CHARACTERS, _PEER_SHARE = 25, 0.33
_PEER_GAP = 150


class Found(NamedTuple):
    """Of one document. `shares` has the sources that it is tied to."""

    share: float
    shares: dict[str, float]
    passages: dict[str, list[Case]]


Texts = Mapping[str, str]
# Takes documents and sources, by name. A name that is in both is a classmate.
Detector = Callable[[Texts, Texts], dict[str, Found]]


def by_scan(model: str, documents: Texts, sources: Texts) -> dict[str, Found]:
    files = {
        name: Document(f"{'class' if name in documents else 'sources'}/{number}.txt", text)
        for number, (name, text) in enumerate({**sources, **documents}.items())
    }
    names = {file.name: name for name, file in files.items()}
    ours, theirs = ([files[name] for name in side] for side in (documents, sources))
    found = {}
    for result in scan(ours, theirs, model=model, writer_is="file").documents:
        passages = defaultdict(list)
        for one in result.passages:
            if one.kind == "reuse":
                passages[names[one.source]].append((one.start, one.end, one.source_start, one.source_end))
        shares = {names[source]: share for source, share in result.by_source.items()}
        found[names[result.name]] = Found(result.share, shares, passages)
    return found


def by_copydetect(documents: Texts, sources: Texts) -> dict[str, Found]:
    """It gives each side's spans unpaired, so near spans are joined and paired by their shared n-grams."""
    from copydetect import CodeFingerprint, compare_files

    prints = {
        name: CodeFingerprint(name, _PEER_CHARACTERS, 1, filter=False, fp=StringIO(text, newline=""))
        for name, text in {**sources, **documents}.items()
    }
    found = {}
    for name, text in documents.items():
        passages, shares, is_copied = defaultdict(list), {}, np.zeros(len(text), bool)
        for source in sources.keys() - {name}:
            if prints[name].hashes.isdisjoint(prints[source].hashes):
                continue
            _, both_ways, spans = compare_files(prints[name], prints[source])
            if max(both_ways) >= _PEER_SHARE:
                shares[source] = both_ways[0]
            ours, theirs = map(_joined, spans)
            for start, end in ours:
                grams = _grams(text[start:end])
                best = max(theirs, key=lambda span: len(grams & _grams(sources[source][span[0] : span[1]])))
                passages[source].append((start, end, *best))
                is_copied[start:end] = True
        found[name] = Found(float(is_copied.mean()), shares, passages)
    return found


def _joined(spans: np.ndarray) -> list[list[int]]:
    joined: list[list[int]] = []
    for start, end in spans.T.tolist():
        if joined and start - joined[-1][1] <= _PEER_GAP:
            joined[-1][1] = end
        else:
            joined.append([start, end])
    return joined


def _grams(text: str) -> set[str]:
    return {text[start : start + _PEER_CHARACTERS] for start in range(len(text))}
