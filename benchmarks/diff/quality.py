"""What `diff` finds and lists, and what `classify` accepts: python -m benchmarks.diff.quality [--model M]"""

import argparse
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from benchmarks.diff.cosine_peer import CosinePeer
from benchmarks.diff.planting import KINDS, Planted, Planter, names_in, untouched
from benchmarks.tables import print_table
from paraphrase.encoders.cache import on_disk
from paraphrase.features.inputs import as_pairs
from paraphrase.io.documents.document import Document
from paraphrase.models.folder import load_model
from paraphrase.models.scoring.judge import Judge
from paraphrase.models.scoring.scores import Scores
from paraphrase.search.changes.comparing import compared
from paraphrase.search.changes.reading import sentences_of
from training.changes import documents

# The peer may list as much of the untouched texts as the targets allow `diff`, and fail as many.
_MAY_LIST, _MAY_FAIL = {"translations": 0.06, "rewrites": 0.1}, 0.15
_SCORED: dict[frozenset[str], Scores] = {}


class RememberingJudge(Judge):
    """An edited copy differs from its document in a few passages, and only those are scored again."""

    def score_passages(self, pairs):
        new = [pair for pair in dict.fromkeys(pairs) if frozenset(pair) not in _SCORED]
        scores = vars(super().score_passages(new))
        for row, pair in enumerate(new):
            _SCORED[frozenset(pair)] = Scores(**{name: part[row : row + 1] for name, part in scores.items()})
        return Scores.joined([_SCORED[frozenset(pair)] for pair in pairs])


@dataclass
class Tally:
    """For `diff` whether each thing happened, and for the peer its cosine."""

    ours: defaultdict[str, list[bool]] = field(default_factory=lambda: defaultdict(list))
    peer: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))


def rows_of(document: Planted, judge: Judge) -> list:
    sides = [("", sentences_of(Document("", text))) for text in document.texts]
    return compared(sides, judge, 0.5, judge.score_passages).rows


def rows_at(rows: list, document: Planted, side: int, place: int) -> list:
    start, end = document.span(side, place)
    spans = (((row.start_1, row.end_1), (row.start_2, row.end_2))[side] for row in rows)
    return [
        row for row, (at, to) in zip(rows, spans, strict=True) if at is not None and at < end and start < to
    ]


def is_accepted(document: Planted, judge: Judge) -> bool:
    return bool(judge.score(as_pairs([document.texts])).grades()[0])


def measured(found: list[Planted], planter: Planter, judge: Judge, peer: CosinePeer | None) -> Tally:
    tally = Tally()
    for document in found:
        rows = [row for row in rows_of(document, judge) if row.is_change]
        places = [(side, place) for side in (0, 1) for place in range(len(document.sentences[side]))]
        tally.ours["listed"] += [bool(rows_at(rows, document, *place)) for place in places]
        tally.ours["accepted"].append(is_accepted(document, judge))
        if peer:
            tally.peer["listed"] += list(chain(*peer.best(document)))
            tally.peer["accepted"].append(min(chain(*peer.best(document))))
        for copy in planter.copies(document):
            rows = rows_of(copy, judge)
            for kind, side, place in copy.places:
                there = rows_at(rows, copy, side, place)
                tally.ours[kind].append(any(row.moved if kind == "moved" else row.is_change for row in there))
                tally.peer[kind] += [peer.at_edit(copy, kind, side, place)] if peer else []
            if copy.places[0][0] == "number":
                tally.ours["number accepted"].append(is_accepted(copy, judge))
                tally.peer["number accepted"] += [min(chain(*peer.best(copy)))] if peer else []
    return tally


def columns(name: str, tally: Tally) -> list[list[str]]:
    """`diff`'s, and the peer's at its best threshold within the targets, chosen on these very texts."""
    figures = [tally.ours]
    if tally.peer["listed"]:
        listing = np.quantile(tally.peer["listed"], _MAY_LIST[name])
        failing = np.quantile(tally.peer["accepted"], _MAY_FAIL)
        figures.append(
            {
                kind: np.array(cosines) >= failing if "accepted" in kind else np.array(cosines) < listing
                for kind, cosines in tally.peer.items()
            }
        )
    shown = []
    for found in figures:
        edits = [hit for kind in KINDS for hit in found[kind]]
        lists = [edits, *(found[kind] for kind in (*KINDS, "listed", "accepted", "number accepted"))]
        shown.append(
            [f"{100 * np.mean(each):.1f}" + f" of {len(each):,}" * (found is tally.ours) for each in lists]
        )
    return shown


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="default")
    parser.add_argument("--split", default="test", choices=["train", "dev", "test"])
    parser.add_argument("--share", type=float, default=1.0, help="of each set's documents, drawn at random")
    parser.add_argument("--no-peer", action="store_true")
    options = parser.parse_args()
    judge = RememberingJudge(**vars(load_model(options.model).judge))
    peer = None if options.no_peer else CosinePeer()
    sets = {
        "translations": [documents.translations(options.split)],
        "rewrites": list(documents.light_rewrites(options.split).values()),
    }
    header, table = ["%"], []
    for name, parts in sets.items():
        whole = [[untouched(pair) for pair in part] for part in parts]
        found = [document for part in whole for document in part[: round(options.share * len(part))]]
        with on_disk():
            tally = measured(found, Planter(names_in(list(chain(*whole)))), judge, peer)
        header += [name] + ["peer"] * bool(peer)
        table += columns(name, tally)
    titles = ["planted edits found", *KINDS, "untouched sentences listed", "untouched texts accepted"]
    titles.append("accepted with a changed number")
    print_table(f"{options.model}, {options.split}", header, zip(titles, *table, strict=True))


if __name__ == "__main__":
    main()
