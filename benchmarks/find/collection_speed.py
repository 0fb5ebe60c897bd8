"""A search as the collection grows: python -m benchmarks.find.collection_speed JOB FOLDER [--model M]

`fill` makes the collections under FOLDER from the corpora's sentences, and encodes each sentence only
once. `question` then times `match` against 1,000 and 100,000 texts beside sentence-transformers, and `essay`
times `scan` against 500 and 5,000 documents.
"""

import argparse
import random
import tempfile
import time
from dataclasses import replace
from itertools import chain
from pathlib import Path
from statistics import mean, median

import numpy as np

from benchmarks.find.data import peer_encoder, quora_questions
from benchmarks.processes import PARAPHRASE, measure
from benchmarks.tables import print_table
from paraphrase import Collection, scan
from paraphrase.io.documents.document import Document
from paraphrase.search import Changes
from paraphrase.search.retrieval.judged_pairs import JudgeOptions
from paraphrase.search.reuse.archive import SENTENCES
from paraphrase.search.store.documents import entry_of
from paraphrase.search.store.writer import StoreWriter
from training.data.corpora import msrp, paraphraser, paws, quora, rupaws, stsb_scored

TEXTS, DOCUMENTS = (1_000, 100_000), (500, 5_000)
SENTENCES_A_DOCUMENT, NEW_SENTENCES, COPIED_SENTENCES = 20, 20, 5
WARM_UP, QUESTIONS, ESSAYS = 10, 100, 5


def sentences() -> list[str]:
    """A fixed shuffle. Three in five are Quora's train questions, and a quarter are Russian."""
    pairs = chain(
        *(corpus("train").pairs for corpus in (quora, rupaws, paraphraser, msrp, paws)),
        *(stsb_scored("train", language, language)[0] for language in ("en", "ru")),
    )
    texts = sorted({text for pair in pairs for text in pair})
    random.Random(0).shuffle(texts)
    return texts[: TEXTS[-1]]


def fill(folder: Path, model: str) -> None:
    texts = sentences()
    for size in TEXTS:
        largest = Collection(folder / f"texts-{size}", model=model)
        largest.add(texts[:size])
    encoding = JudgeOptions(model, None, None, 1).encoding
    encoding = replace(encoding, vectors=largest.store.vectors_of(texts, encoding.encoder_name))
    documents = [
        Document(
            f"{start // SENTENCES_A_DOCUMENT}.txt", "\n\n".join(texts[start : start + SENTENCES_A_DOCUMENT])
        )
        for start in range(0, len(texts), SENTENCES_A_DOCUMENT)
    ]
    for size in DOCUMENTS:
        writer = StoreWriter(Collection(folder / f"documents-{size}").store, SENTENCES, encoding)
        writer.put(map(entry_of, documents[:size]), Changes())


def seconds(work, *arguments, **flags) -> float:
    began = time.perf_counter()
    work(*arguments, **flags)
    return time.perf_counter() - began


def question(folder: Path, model: str) -> None:
    """The three take turns. No question is asked twice, so none finds its vectors remembered."""
    import torch
    from sentence_transformers import util

    small, large = (Collection(folder / f"texts-{size}", model=model, create=False) for size in TEXTS)
    encoder = JudgeOptions(model, None, None, 1).encoding.encoder_name
    corpus = torch.tensor(
        np.array(list(large.store.vectors_of((one.text for one in large), encoder).values()))
    )

    def peer(asked):
        vectors = peer_encoder().encode(asked, convert_to_tensor=True, normalize_embeddings=True)
        return util.semantic_search(vectors, corpus, top_k=3, score_function=util.dot_score)

    systems = {
        f"{len(large):,} texts": large.match,
        f"{len(small):,} texts": small.match,
        f"sentence-transformers, {len(corpus):,} texts": peer,
    }
    questions = iter(random.Random(0).sample(quora_questions("dev"), len(systems) * (WARM_UP + QUESTIONS)))
    times = {name: [] for name in systems}
    for _ in range(WARM_UP + QUESTIONS):
        for name, system in systems.items():
            times[name].append(1000 * seconds(system, [next(questions)]))
    times = {name: found[WARM_UP:] for name, found in times.items()}
    ours = next(iter(times.values()))
    rows = [
        [name, *(f"{average(found):.1f}" for average in (median, mean)), f"{mean(ours) / mean(found):.2f}"]
        for name, found in times.items()
    ]
    print_table(
        f"One question, `{model}`", ["against", "median ms", "mean ms", "first row's mean over this"], rows
    )


def essay(folder: Path, model: str) -> None:
    """Each essay has new sentences, and a passage from a document that both collections hold."""
    new = iter(
        random.Random(0).sample(
            [text for pair in msrp("dev").pairs for text in pair[:1]],
            2 * ESSAYS * NEW_SENTENCES + NEW_SENTENCES,
        )
    )
    archives = [Collection(folder / f"documents-{size}", create=False) for size in DOCUMENTS]
    times, found = [[] for _ in archives], [0] * len(archives)
    with tempfile.TemporaryDirectory() as scratch:

        def write(number: int) -> Path:
            copied = archives[0].get(f"{number}.txt").text.split("\n\n")[:COPIED_SENTENCES]
            path = Path(scratch) / f"essay-{number}.txt"
            path.write_text(
                "\n\n".join([*(next(new) for _ in range(NEW_SENTENCES)), *copied]), encoding="utf-8"
            )
            return path

        first = write(0)
        commands = [
            measure(*PARAPHRASE, "scan", first, "--sources", one.folder, "--model", model) for one in archives
        ]
        for archive in archives:
            scan(first, archive, model=model)
        for number in range(1, 2 * ESSAYS + 1):
            path, began = write(number), time.perf_counter()
            (result,) = scan(path, archives[number % 2], model=model).documents
            times[number % 2].append(time.perf_counter() - began)
            found[number % 2] += any(source.endswith(f":{number}.txt") for source in result.by_source)
    rows = [
        [
            f"{len(archive):,}",
            f"{mean(warm):.2f}",
            f"{run.seconds:.1f}",
            f"{run.megabytes:,.0f}",
            f"{count} of {ESSAYS}",
        ]
        for archive, warm, run, count in zip(archives, times, commands, found, strict=True)
    ]
    header = ["documents", "seconds, warm", "seconds, the whole command", "peak MB", "sources found"]
    print_table(f"One essay, `{model}`", header, rows)


def main() -> None:
    jobs = {job.__name__: job for job in (fill, question, essay)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="default")
    flags = parser.parse_args()
    jobs[flags.job](flags.folder, flags.model)


if __name__ == "__main__":
    main()
