"""Questions against an FAQ, beside the cosine: python -m benchmarks.find.best_match [MODEL ...] [--split dev]

The FAQ has the first three train examples of each intent of CLINC150's reserved domains.
"""

import argparse
import tempfile
from collections import defaultdict

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.find.data import intents, out_of_scope, peer_vectors
from benchmarks.tables import print_table
from paraphrase import Collection

EXAMPLES_AN_INTENT = 3


def faq() -> dict[str, str]:
    examples = defaultdict(list)
    for text, intent in intents("train").items():
        examples[intent].append(text)
    return {text: intent for intent, texts in examples.items() for text in texts[:EXAMPLES_AN_INTENT]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=["default"])
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    flags = parser.parse_args()
    answers, truth = faq(), intents(flags.split)
    questions, wanted = [*truth, *out_of_scope(flags.split)], np.array(list(truth.values()))
    is_in_scope = np.arange(len(questions)) < len(truth)

    def figures(name, ranked_intents, scores, probabilities=None):
        is_right = np.array(ranked_intents)[is_in_scope] == wanted[:, None]
        areas = [
            f"{roc_auc_score(is_in_scope, values):.4f}" if values else ""
            for values in (scores, probabilities)
        ]
        return [name, f"{is_right[:, 0].mean():.1%}", f"{is_right.any(axis=1).mean():.1%}", *areas]

    cosines = peer_vectors(questions) @ peer_vectors(list(answers)).T
    nearest = np.array(list(answers.values()))[np.argsort(-cosines)[:, :3]]
    rows = [figures("MiniLM cosine", nearest, cosines.max(axis=1).tolist())]
    for model in flags.models:
        with tempfile.TemporaryDirectory() as folder:
            collection = Collection(folder, model=model)
            collection.add(answers.keys(), columns=[{"intent": intent} for intent in answers.values()])
            matches = collection.match(questions, top=3)
        rows.append(
            figures(
                f"`{model}`",
                [[match.columns["intent"] for match in row] for row in matches],
                [row[0].score for row in matches],
                [row[0].probability for row in matches],
            )
        )
    header = [
        "",
        "best match right",
        "one of three right",
        "out of scope: ROC AUC of the score",
        "of the probability",
    ]
    print_table(f"{len(truth):,} questions and {(~is_in_scope).sum():,} out of scope", header, rows)


if __name__ == "__main__":
    main()
