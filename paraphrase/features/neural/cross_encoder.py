"""The cross-encoder as a toolkit."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from paraphrase.encoders.checkpoint import find_checkpoint, recorded_checkpoint
from paraphrase.encoders.runtime import LOADING
from paraphrase.encoders.shortcuts import Shortcuts
from paraphrase.errors import ParaphraseError, require_extra
from paraphrase.networks.cross_encoder.tuned import (
    COLUMNS,
    ENGLISH_ENCODER,
    MULTILINGUAL_ENCODER,
    TunedEncoder,
    Tuning,
)
from paraphrase.pairs import Floats, Grades, Pair, Span
from paraphrase.text.language import language_of

_ROUTES = ("english", "multilingual")


# What a folder that records none was scored with. These must never change.
_UNRECORDED_SHORTCUTS = {"cross-encoder/nli-deberta-v3-xsmall": {"shared_layers": 4, "one_scale": True}}
# Version 1 sends short foreign phrases to the English encoder.
_ROUTING = 2


def _route(pair: Pair, routing: int) -> str:
    is_english = all(language_of(text, sure=routing == 1) == "en" for text in pair)
    return "english" if is_english else "multilingual"


class CrossEncoder:
    """English pairs go to `english_encoder` and others to `encoder`. Name only `encoder`, and it reads all.

    Where training had pairs for one of the two only, that one reads every pair.
    """

    columns = COLUMNS

    def __init__(
        self,
        encoder: str | None = None,
        english_encoder: str | None = None,
        quantised: bool = True,
        **tuning: Any,
    ) -> None:
        self.names = {"multilingual": encoder or MULTILINGUAL_ENCODER}
        if english_encoder or not encoder:
            self.names["english"] = english_encoder or ENGLISH_ENCODER
        self.quantised, self.tuning = quantised, Tuning(**tuning)
        self.tuned: dict[str, TunedEncoder] = {}
        self._stored: dict[str, tuple[dict[str, Any], dict[str, Any], Path]] = {}
        self._routing = _ROUTING

    def fit(self, pairs: Sequence[Pair], grades: Grades, seed: int) -> None:
        require_extra("neural", "transformers", "training a cross-encoder")
        from paraphrase.networks.cross_encoder.training import tune

        self.tuned, self._stored, self._routing = {}, {}, _ROUTING
        for route, rows in self._rows_by_route(pairs, list(self.names)).items():
            checkpoint = find_checkpoint(self.names[route])
            weights = tune(checkpoint, [pairs[row] for row in rows], grades[rows], self.tuning, seed).weights
            self.tuned[route] = TunedEncoder(checkpoint, weights, self.quantised, self.tuning.one_order)

    def score(self, pairs: Sequence[Pair]) -> Floats:
        scores = np.empty((len(pairs), len(COLUMNS)))
        for route, rows in self._rows_by_route(pairs, self._trained_routes()).items():
            scores[rows] = self._encoder(route).score([pairs[row] for row in rows])
        return scores

    def differing_words(self, pair: Pair) -> tuple[list[Span], ...] | None:
        (route,) = self._rows_by_route([pair], self._trained_routes())
        return self._encoder(route).differing_words(pair)

    def save(self, folder: Path) -> None:
        records: dict[str, Any] = {"routing": self._routing}
        for route in self._trained_routes():
            tuned = self._encoder(route)
            reading = {"one_order": tuned.one_order, "shortcuts": asdict(tuned.shortcuts)}
            records[route] = {**tuned.checkpoint.record(folder), **reading}
            halved = {name: part.astype(np.float16) for name, part in tuned.weights.items()}
            save_file(halved, folder / f"{route}.safetensors")
        (folder / "encoders.json").write_text(json.dumps(records, indent=1))

    def load(self, folder: Path) -> None:
        """The encoders themselves are fetched only when a pair needs them."""
        records = json.loads((folder / "encoders.json").read_bytes())
        self._routing = int(records.get("routing", 1))
        self._stored = {
            route: (_completed(records[route]), load_file(folder / f"{route}.safetensors"), folder)
            for route in _ROUTES
            if route in records
        }

    def _trained_routes(self) -> list[str]:
        if not (routes := sorted(self.tuned.keys() | self._stored.keys())):
            raise ParaphraseError("the cross-encoder learns from labels: fit it before asking for its scores")
        return routes

    def _encoder(self, route: str) -> TunedEncoder:
        with LOADING:
            if route not in self.tuned:
                record, halved, folder = self._stored[route]
                weights = {name: part.astype(np.float32) for name, part in halved.items()}
                checkpoint = recorded_checkpoint(record, folder)
                reading = bool(record["one_order"]), record["shortcuts"]
                self.tuned[route] = TunedEncoder(checkpoint, weights, self.quantised, *reading)
            return self.tuned[route]

    def _rows_by_route(self, pairs: Sequence[Pair], routes: list[str]) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, pair in enumerate(pairs):
            rows.setdefault(_route(pair, self._routing) if len(routes) > 1 else routes[0], []).append(row)
        return rows


def _completed(record: dict[str, Any]) -> dict[str, Any]:
    shortcuts = record.get("shortcuts", _UNRECORDED_SHORTCUTS.get(record.get("name", ""), {}))
    return {"one_order": False} | record | {"shortcuts": Shortcuts(**shortcuts)}
