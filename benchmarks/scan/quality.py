"""How well `scan` finds reuse, on documents that nothing was tuned on.

python -m benchmarks.scan.quality [--model M]... [--only TEST]...

The model `copydetect` is the peer: winnowed fingerprints of 25 characters, its default.
"""

import argparse
import csv
import random
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.scan.plagdet import Outcome, plagdet
from paraphrase.io.documents.reading import read_document
from paraphrase.search import scan
from training.data.corpora import DATA
from training.data.essay_sets import TEST, essays_by_topic
from training.data.pan import Case, document_pairs

SUMMARIES = "summary-obfuscation"
_ARTICLE_SENTENCES = 8
_PEER_CHARACTERS, _PEER_GAP = 25, 150


class Found(NamedTuple):
    """A document's share, and its passages by source."""

    share: float
    passages: dict[Path, list[Case]]


Detector = Callable[[Sequence[Path], Sequence[Path]], dict[Path, Found]]
Figures = Iterator[tuple[str, str]]


def by_scan(model: str, documents: Sequence[Path], sources: Sequence[Path]) -> dict[Path, Found]:
    """The rows that the command prints."""
    found = {}
    for result in scan(documents, sources, model=model).documents:
        passages = defaultdict(list)
        for one in result.passages:
            if one.kind == "reuse":
                passages[Path(one.source)].append((one.start, one.end, one.source_start, one.source_end))
        found[Path(result.name)] = Found(result.share, passages)
    return found


def by_copydetect(documents: Sequence[Path], sources: Sequence[Path]) -> dict[Path, Found]:
    """It gives each side's spans unpaired, so near spans are joined and paired by their shared n-grams."""
    from io import StringIO

    from copydetect import CodeFingerprint, compare_files

    texts = {path: read_document(path).text for path in {*documents, *sources}}
    prints = {
        path: CodeFingerprint(str(path), _PEER_CHARACTERS, 1, filter=False, fp=StringIO(text, newline=""))
        for path, text in texts.items()
    }
    found = {}
    for document in documents:
        passages, is_copied = defaultdict(list), np.zeros(len(texts[document]), bool)
        for source in set(sources) - {document}:
            ours, theirs = (_joined(spans) for spans in compare_files(prints[document], prints[source])[2])
            for start, end in ours:
                grams = _grams(texts[document][start:end])
                best = max(theirs, key=lambda span: len(grams & _grams(texts[source][span[0] : span[1]])))
                passages[source].append((start, end, *best))
                is_copied[start:end] = True
        found[document] = Found(float(is_copied.mean()), passages)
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


def pan(detect: Detector, folder: Path) -> Figures:
    outcomes: defaultdict[str, list[Outcome]] = defaultdict(list)
    for pair in document_pairs(held_out=True):
        found = detect([pair.document], [pair.source])[pair.document].passages[pair.source]
        outcomes[pair.kind].append((pair.cases, found))
    summaries = outcomes.pop(SUMMARIES)
    outcomes["all but summaries"] = [outcome for group in outcomes.values() for outcome in group]
    for kind, group in outcomes.items():
        if any(cases for cases, _ in group):
            shown = "{:.3f} (precision {:.3f}, recall {:.3f}, granularity {:.2f})".format(*plagdet(group))
        else:
            shown = f"{sum(len(found) for _, found in group)} false passages"
        yield f"PAN, {kind}, {len(group)} pairs", shown
    chance = random.Random(0)
    resampled = [plagdet(chance.choices(summaries, k=len(summaries))).plagdet for _ in range(300)]
    interval = "95% bootstrap interval {:.2f} to {:.2f}".format(*np.percentile(resampled, [2.5, 97.5]))
    yield f"PAN, summaries, {len(summaries)} pairs", f"{plagdet(summaries).plagdet:.3f} ({interval})"


def translations(detect: Detector, folder: Path) -> Figures:
    """Three sentences of one news article, in the other language, in the middle of the next article."""
    by_name = defaultdict(list)
    with (DATA / "parallel/documents.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            by_name[row["document"]].append(row)
    articles = [
        rows[:_ARTICLE_SENTENCES]
        for name, rows in by_name.items()
        if len(rows) >= _ARTICLE_SENTENCES and not name.startswith(("social", "ecommerce"))
    ]
    for ours, theirs in ("russian", "english"), ("english", "russian"):
        hits = marked = wanted = 0
        for article, host in zip(articles, [*articles[1:], articles[0]], strict=True):
            before, taken, after = (
                " ".join(row[ours] for row in rows) for rows in (host[:4], article[3:6], host[4:])
            )
            document = _written(folder / "document.txt", f"{before} {taken} {after}")
            source = _written(folder / "source.txt", " ".join(row[theirs] for row in article))
            truth = set(range(len(before) + 1, len(before) + 1 + len(taken)))
            found = _characters(detect([document], [source])[document].passages[source])
            hits, marked, wanted = hits + len(found & truth), marked + len(found), wanted + len(truth)
        detail = f"precision {hits / max(marked, 1):.3f}, recall {hits / wanted:.3f}"
        yield (
            f"translated into {ours}, {len(articles)} articles, F1",
            f"{2 * hits / (marked + wanted):.3f} ({detail})",
        )


def essays(detect: Detector, folder: Path) -> Figures:
    """A topic's four independent essays are checked against each other, and are the sources of the rest."""
    shares = defaultdict(list)
    for topic, texts in essays_by_topic(TEST).items():
        paths = {essay: _written(folder / f"{essay.name}.txt", essay.text) for essay in texts}
        originals = {essay.original: path for essay, path in paths.items() if essay.kind == "original"}
        sources = list(originals.values())
        shares["independent"] += [found.share for found in detect(sources, sources).values()]
        found = detect([path for path in paths.values() if path not in sources], sources)
        for essay, path in paths.items():
            if path in found:
                marked = _characters(found[path].passages[originals[essay.original]])
                shares[f"{essay.kind}, {topic[:2]}"].append(len(marked) / len(essay.text))
    independent = shares.pop("independent")
    yield (
        f"independent essays, {len(independent)}",
        f"median {median(independent):.1%}, highest {max(independent):.1%}",
    )
    for kind, values in sorted(shares.items()):
        yield f"{kind}, {len(values)} essays, characters marked", f"{mean(values):.1%}"


def short_answers(detect: Detector, folder: Path) -> Figures:
    with (DATA / "short-answers/file_information.csv").open(newline="") as file:
        categories = {DATA / "short-answers" / row["File"]: row["Category"] for row in csv.DictReader(file)}
    sources = [path for path, category in categories.items() if category == "orig"]
    found = detect(sorted(categories.keys() - set(sources)), sources)
    area = roc_auc_score([categories[path] != "non" for path in found], [one.share for one in found.values()])
    yield f"short answers, {len(found)}, ROC AUC", f"{area:.3f}"
    for category in ("cut", "light", "heavy", "non"):
        shares = [one.share for path, one in found.items() if categories[path] == category]
        yield f"short answers, {category}, mean share", f"{mean(shares):.1%}"


def _written(path: Path, text: str) -> Path:
    path.write_bytes(text.encode())
    return path


def _characters(passages: list[Case]) -> set[int]:
    return {place for start, end, _, _ in passages for place in range(start, end)}


TESTS = {test.__name__: test for test in (essays, translations, short_answers, pan)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model", action="append", help="default: default, fast and copydetect")
    parser.add_argument("--only", action="append", choices=TESTS)
    flags = parser.parse_args()
    for model in flags.model or ["default", "fast", "copydetect"]:
        detect = by_copydetect if model == "copydetect" else partial(by_scan, model)
        for test in flags.only or TESTS:
            with tempfile.TemporaryDirectory() as scratch:
                for name, figure in TESTS[test](detect, Path(scratch)):
                    print(model, name, figure, sep="\t", flush=True)


if __name__ == "__main__":
    main()
