"""Documents against outside sources: translated news, PAN 2013, and short answers."""

import csv
import random
from collections import defaultdict
from statistics import mean

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import roc_auc_score

from benchmarks.scan.classes import Figures, numbered, share_of
from benchmarks.scan.detectors import Detector
from benchmarks.scan.plagdet import Outcome, plagdet
from paraphrase.io.documents.reading import read_document
from training.data.corpora import DATA, table
from training.data.essay_sets import classes
from training.data.pan import document_pairs

SUMMARIES = "summary-obfuscation"
_ARTICLE_SENTENCES, _SOURCES_AT_ONCE = 8, 20


def translations(detect: Detector) -> Figures:
    """The sources are the 20 articles most like the host. It translates three sentences of the closest."""
    by_name = defaultdict(list)
    for row in table("parallel/documents.tsv"):
        by_name[row["document"]].append(row)
    articles = [
        rows[:_ARTICLE_SENTENCES]
        for name, rows in by_name.items()
        if len(rows) >= _ARTICLE_SENTENCES and not name.startswith(("social", "ecommerce"))
    ]
    english = [" ".join(row["english"] for row in rows) for rows in articles]
    words = TfidfVectorizer(stop_words="english").fit_transform(english)
    closest = np.argsort(-(words @ words.T).toarray())[:, 1 : _SOURCES_AT_ONCE + 1]
    hits = marked = wanted = 0
    for number, (host, related) in enumerate(zip(articles, closest, strict=True)):
        ours, theirs = ("russian", "english")[:: 1 if number % 2 else -1]
        parts = host[:4], articles[related[0]][3:6], host[4:]
        before, taken, after = (" ".join(row[ours] for row in rows) for rows in parts)
        sources = numbered([" ".join(row[theirs] for row in articles[one]) for one in related], "source")
        passages = detect({"article": f"{before} {taken} {after}"}, sources)["article"].passages
        found = {
            name: {at for start, end, *_ in cases for at in range(start, end)}
            for name, cases in passages.items()
        }
        truth = set(range(len(before) + 1, len(before) + 1 + len(taken)))
        hits += len(found.get("source 0", set()) & truth)
        marked, wanted = marked + len(set().union(*found.values())), wanted + len(truth)
    detail = f"precision {hits / max(marked, 1):.3f}, recall {hits / wanted:.3f}"
    yield (
        f"translated sentences, {len(articles)} articles, F1",
        f"{2 * hits / (marked + wanted):.3f} ({detail})",
    )


def essays_as_sources(detect: Detector) -> Figures:
    """Half of a class is given as outside sources for the other half."""
    marked = []
    for texts in (texts for name in ("gera", "persuade") for texts in classes(name, "test").values()):
        marked += [
            one.shares for one in detect(numbered(texts[::2]), numbered(texts[1::2], "source")).values()
        ]
    yield "classmates given as outside sources, matched", share_of(marked)


def pan(detect: Detector) -> Figures:
    outcomes: defaultdict[str, list[Outcome]] = defaultdict(list)
    for pair in document_pairs(held_out=True):
        text, source = (read_document(path).text for path in (pair.document, pair.source))
        found = detect({"document": text}, {"source": source})["document"].passages["source"]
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
    resampled = [plagdet(chance.choices(summaries, k=len(summaries))).plagdet for _ in range(100)]
    interval = "95% bootstrap interval {:.2f} to {:.2f}".format(*np.percentile(resampled, [2.5, 97.5]))
    yield f"PAN, summaries, {len(summaries)} pairs", f"{plagdet(summaries).plagdet:.3f} ({interval})"


def short_answers(detect: Detector) -> Figures:
    with (DATA / "short-answers/file_information.csv").open(newline="") as file:
        categories = {row["File"]: row["Category"] for row in csv.DictReader(file)}
    answers = {name: read_document(DATA / "short-answers" / name).text for name in categories}
    sources = {name: answers.pop(name) for name, category in categories.items() if category == "orig"}
    found = detect(answers, sources)
    area = roc_auc_score([categories[name] != "non" for name in found], [one.share for one in found.values()])
    yield f"short answers, {len(found)}, ROC AUC", f"{area:.3f}"
    for category in ("cut", "light", "heavy", "non"):
        shares = [one.share for name, one in found.items() if categories[name] == category]
        yield f"short answers, {category}, mean share", f"{mean(shares):.1%}"
