"""The work on an uploaded table: verdicts on its pairs, its duplicates, or its topics."""

from collections import defaultdict
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from paraphrase.errors import warn
from paraphrase.io.tables.cells import cell_text
from paraphrase.messages import Plural
from paraphrase.models.tasks import ScoreTask
from paraphrase.pairs import Grade, chunked
from paraphrase.progress import progress_bar
from paraphrase.search import find, topics
from paraphrase.server.http.faults import about_places
from paraphrase.server.jobs.job import Outcome
from paraphrase.server.jobs.task import RESULT, TABLE, ModelChoice, Parts, as_json
from paraphrase.server.tables.uploaded import UploadedTable


@dataclass(frozen=True)
class TableTask:
    """The table is kept with the result, to be given back changed."""

    model: ModelChoice
    table: UploadedTable

    def run(self, outcome: Outcome) -> Parts:
        table, rows = self.table.read()
        places = [
            {
                "row": at,
                "number": row.number,
                "line": row.line,
                "id": None if table.id_column is None else cell_text(row.cells[table.id_column]),
            }
            for at, row in enumerate(rows)
        ]
        found, counts = self._work(rows, places)
        outcome.counts = {"rows": len(rows)} | counts
        columns = {at + 1: table.header[at] for at in table.text_columns if table.header}
        result = {"rows": len(rows), "columns": columns} | found
        return {RESULT: as_json(result), TABLE: self.table.upload.path.read_bytes()}

    def _work(self, rows: list[Any], places: list[dict[str, Any]]) -> tuple[dict[str, Any], dict[str, int]]:
        """Its part of the result, and its counts."""
        raise NotImplementedError


@dataclass(frozen=True)
class PairsTask(TableTask):
    classes: int
    threshold: float

    def _work(self, rows: list[Any], places: list[dict[str, Any]]) -> tuple[dict[str, Any], dict[str, int]]:
        score, pairs = ScoreTask(*self.model, explains=False), list[dict[str, Any]]()
        concerns: defaultdict[str, list[str]] = defaultdict(list)
        with progress_bar("judging", total=len(rows)) as bar:
            for chunk in chunked(rows, score.stored().judge.features.chunk_size, attrgetter("pair")):
                scores, _ = score([row.pair for row in chunk])
                grades = scores.grades(self.classes, self.threshold).tolist()
                for row, grade, chance in zip(chunk, grades, scores.probability.tolist(), strict=True):
                    verdict = {"texts": row.pair, "prediction": Grade(grade).label, "probability": chance}
                    pairs.append(places[len(pairs)] | verdict)
                for matter, found in scores.concerns().items():
                    concerns[matter] += [str(chunk[at].number) for at in found]
                bar.update(len(chunk))
        for matter, numbers in concerns.items():
            warn(Plural("row {about}", "rows {about}", len(numbers), about=about_places(numbers, matter)))
        same = sum(pair["prediction"] != Grade.NON_PARAPHRASE.label for pair in pairs)
        return {"threshold": self.threshold, "pairs": pairs}, {"paraphrases": same}


@dataclass(frozen=True)
class DuplicatesTask(TableTask):
    threshold: float | None

    def _work(self, rows: list[Any], places: list[dict[str, Any]]) -> tuple[dict[str, Any], dict[str, int]]:
        texts, (model, translators) = [row.text for row in rows], self.model
        result = find(texts, model=model, threshold=self.threshold, translators=translators)
        members: defaultdict[int, list[dict[str, Any]]] = defaultdict(list)
        for one in result.removed:
            sureness = {"probability": one.probability, "confidence": one.confidence}
            members[one.kept_row].append(places[one.row] | {"text": texts[one.row]} | sureness)
        groups = [
            {"head": places[head] | {"text": texts[head]}, "duplicates": members[head]}
            for head in sorted(members)
        ]
        counts = {"groups": len(groups), "duplicates": len(rows) - len(result.kept)}
        return {"groups": groups, "kept": result.kept}, counts


@dataclass(frozen=True)
class TopicsTask(TableTask):
    breadth: float

    def _work(self, rows: list[Any], places: list[dict[str, Any]]) -> tuple[dict[str, Any], dict[str, int]]:
        result = topics([row.text for row in rows], breadth=self.breadth, model=self.model.name)
        shown = [place | {"text": row.text} for place, row in zip(places, rows, strict=True)]
        found = [
            {"topic": one.number, "text": one.text, "texts": [shown[row] for row in one.rows]}
            for one in result.topics
        ]
        unsorted = [one for one, label in zip(shown, result.labels, strict=True) if label is None]
        return {"topics": found, "unsorted": unsorted}, {"topics": len(found), "unsorted": len(unsorted)}


def added_columns(kind: str, result: dict[str, Any]) -> tuple[list[str], list[list[Any]]]:
    """Their names, and their cells for each row, from a result of pairs or of topics."""
    if kind == "pairs":
        return ["prediction", "probability"], [
            [one["prediction"], one["probability"]] for one in result["pairs"]
        ]
    cells = {row["row"]: [one["topic"], one["text"]] for one in result["topics"] for row in one["texts"]}
    return ["topic", "topic_text"], [cells.get(row, [None, None]) for row in range(result["rows"])]
