"""The shipped models against the peers, whole process, on an idle machine: python -m benchmarks.pairs.speed

Run `benchmarks.pairs.accuracy` first: it downloads the models.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.pairs.accuracy import MODELS
from benchmarks.peers import PEERS
from benchmarks.processes import PARAPHRASE, measure, write_pairs
from benchmarks.tables import print_table
from paraphrase.models.folder import load_model
from paraphrase.search.retrieval.vectors import encoder_for
from paraphrase.storage import cache_folder
from training.data.corpora import msrp, paraphraser


def command(system, file, onnx_python=None):
    if onnx_python:
        return [onnx_python, "-m", "benchmarks.peers", system, file, cache_folder() / "benchmarks" / system]
    if system in PEERS:
        return [sys.executable, "-m", "benchmarks.peers", system, file]
    return [*PARAPHRASE, "classify", file, "--model", system]


def export_peers(onnx_python, folder):
    """Exporting asks the hub, which a measured run may not."""
    file = write_pairs(folder / "export.tsv", [("one", "two")])
    for peer in PEERS:
        if not (exported := command(peer, file, onnx_python))[-1].exists():
            subprocess.run(exported, check=True, stdout=subprocess.DEVNULL)


def on_corpus(name, pairs, models, peers, folder, onnx_python):
    """Every system reads a few pairs first, so that all start with their files in memory."""
    file, few = write_pairs(folder / "pairs.tsv", pairs), write_pairs(folder / "few.tsv", pairs[:3])
    systems = {system: (system, None) for system in (*models, *peers)}
    systems |= {f"{peer}, ONNX": (peer, onnx_python) for peer in peers if onnx_python}
    runs = {}
    for title, (system, python) in systems.items():
        measure(*command(system, few, python))
        runs[title] = measure(*command(system, file, python))
    rows = [
        [
            system,
            f"{run.megabytes:,.0f}",
            *(f"{runs[peer].seconds / run.seconds:.1f}" for peer in peers),
        ]
        for system, run in runs.items()
    ]
    header = ["system", "peak MB", *(f"times the {peer}" for peer in peers)]
    print_table(f"{name}'s test set, {len(pairs):,} pairs", header, rows)
    return {system: len(pairs) / run.seconds for system, run in runs.items()}


def start_up(folder, models):
    pair = "The shop closes at nine.", "The store shuts at 9."
    commands = {
        "cosine peer, one pair": command("cosine peer", write_pairs(folder / "one.tsv", [pair])),
        "`--help`": [*PARAPHRASE, "--help"],
        **{
            f"`compare --model {model}`": [*PARAPHRASE, "compare", *pair, "--model", model]
            for model in models
        },
    }
    seconds = {name: measure(*line).seconds for name, line in commands.items()}
    peer = seconds["cosine peer, one pair"]
    rows = [[name, f"{taken / peer:.2f}"] for name, taken in seconds.items()]
    print_table("Start-up", ["command", "share of the peer's"], rows)


def once_encoded(peer_rate):
    """As in `find`: the texts are encoded for the search, and then each one meets its nearest few."""
    judge = load_model("small").judge
    texts = list(dict.fromkeys(text for pair in msrp("test").pairs[:500] for text in pair))
    vectors = encoder_for(judge).sentence_vectors(texts)
    nearest = np.argsort(-vectors @ vectors.T)[:, 1:7]
    pairs = [(text, texts[other]) for text, others in zip(texts, nearest, strict=True) for other in others]
    judge.score(pairs[:: len(nearest[0])])  # Loads the word lists, and encodes the texts that get respelt.
    pairs = list({frozenset(pair): pair for pair in pairs}.values())
    began = time.perf_counter()
    judge.score(pairs)
    rate = len(pairs) / (time.perf_counter() - began)
    print(f"`small` on encoded texts: {rate / peer_rate:.0f} times the cross-encoder peer\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--onnx-python", help="a Python that has sentence-transformers' ONNX back end")
    parser.add_argument("models", nargs="*", default=MODELS, metavar="MODEL")
    arguments = parser.parse_args()
    onnx, models = arguments.onnx_python, arguments.models
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if onnx:
            export_peers(onnx, folder)
        speeds = {
            "MSRP": on_corpus("MSRP", msrp("test").pairs, models, list(PEERS), folder, onnx),
            "ParaPhraser": on_corpus(
                "ParaPhraser", paraphraser("test").pairs, models, ["cosine peer"], folder, onnx
            ),
        }
        start_up(folder, models)
    once_encoded(speeds["MSRP"]["cross-encoder peer"])
