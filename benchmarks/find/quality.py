"""`find` against `classify` and sentence-transformers' `paraphrase_mining`.

python -m benchmarks.find.quality [--model M] [--split dev] [SET ...]

The peer's pairs are kept in the cache.
"""

import argparse
from hashlib import sha256
from itertools import combinations
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.metrics import f1_score, precision_recall_curve

from paraphrase.encoders.text_encoder import DEFAULT_ENCODER
from paraphrase.models.folder import load_model
from paraphrase.models.scoring.judge import Judge
from paraphrase.search import find
from paraphrase.storage import cached
from training.data.corpora import Corpus, msrp, paraphraser
from training.data.model_labelled_sets import question_groups

CORPORA = {"paraphraser": paraphraser, "msrp": msrp}
TRAIN_PAIRS = 1500


def pooled(corpus: Corpus) -> list[str]:
    """Sorted, so that the order says nothing of the pairs."""
    return sorted({text for pair in corpus.pairs for text in pair})


def mined(texts: list[str]) -> dict[frozenset[str], float]:
    from sentence_transformers import SentenceTransformer, util

    def build(path: Path) -> None:
        pairs = util.paraphrase_mining(SentenceTransformer(DEFAULT_ENCODER, device="cpu"), texts, top_k=30)
        np.save(path, np.array(pairs, np.float32))

    rows = cached(f"benchmarks/mined-{sha256(ascii(texts).encode()).hexdigest()[:16]}.npy", build, np.load)
    return {frozenset((texts[int(first)], texts[int(second)])): score for score, first, second in rows}


def peer_scores(corpus: Corpus) -> np.ndarray:
    scores = mined(pooled(corpus))
    return np.array([scores.get(frozenset(pair), float(pair[0] == pair[1])) for pair in corpus.pairs])


def peer_threshold(train: Corpus) -> float:
    precision, recall, thresholds = precision_recall_curve(train.grades > 0, peer_scores(train))
    return float(thresholds[np.argmax((precision * recall / np.maximum(precision + recall, 1e-9))[:-1])])


def found_pairs(texts: list[str], model: str) -> tuple[set[frozenset[str]], float]:
    """What `find` reports, and how many pairs it judged for each text."""
    with patch.object(Judge, "weigh", autospec=True, side_effect=Judge.weigh) as weigh:
        matches = find(texts, model=model).matches
    judged = sum(len(call.args[1]) for call in weigh.call_args_list)
    return {frozenset((match.text_1, match.text_2)) for match in matches}, judged / len(texts)


def on_corpus(name: str, split: str, model: str) -> None:
    corpus, stored = CORPORA[name](split), load_model(model)
    texts, truth = pooled(corpus), corpus.grades > 0
    found, judged = found_pairs(texts, model)
    reported = np.array([frozenset(pair) in found or pair[0] == pair[1] for pair in corpus.pairs])
    # `classify` accepts whatever `find` reports, so only the rest need judging.
    missed = stored.judge.score(corpus.where(~reported).pairs).probability >= stored.threshold
    threshold = peer_threshold(CORPORA[name]("train").sample(TRAIN_PAIRS))
    agreed = reported.sum() / (reported.sum() + missed.sum())
    peer_f1 = f1_score(truth, peer_scores(corpus) >= threshold)
    print(
        f"{name} {split}: {len(texts)} texts, {judged:.1f} pairs judged a text, {len(found)} reported; "
        f"{agreed:.3f} of the labelled pairs that classify accepts; "
        f"F1 {f1_score(truth, reported):.3f}, paraphrase_mining {peer_f1:.3f} at {threshold:.2f}"
    )


def on_questions(split: str, model: str) -> None:
    groups = question_groups(split)
    truth = {frozenset(pair) for pair in combinations(groups, 2) if groups[pair[0]] == groups[pair[1]]}
    found, judged = found_pairs(list(groups), model)
    right = len(found & truth)
    print(
        f"questions {split}: {len(groups)} texts, {judged:.1f} pairs judged a text, "
        f"{len(truth)} duplicate pairs; recall {right / len(truth):.3f}, "
        f"precision {right / max(len(found), 1):.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["questions", *CORPORA])
    parser.add_argument("--model", default="default")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    flags = parser.parse_args()
    for name in flags.sets:
        if name == "questions":
            on_questions(flags.split, flags.model)
        else:
            on_corpus(name, flags.split, flags.model)


if __name__ == "__main__":
    main()
