"""Questions against an FAQ, beside the cosine: python -m benchmarks.find.best_match [MODEL ...] [--split dev]

The FAQ has three wordings of each answer. Russian has few test questions, so its figures are means over
several FAQs. `default` ranks answers just as `small` does.
"""

import argparse
import tempfile
import warnings
from collections import defaultdict

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.find.faqs import Questions, cosines, faq_of, filled, task, with_a_fifth_out_of_scope
from benchmarks.tables import print_table
from paraphrase import ParaphraseWarning
from paraphrase.encoders.cache import on_disk

DRAWS = {"en": 1, "ru": 3}


def figures(asked: Questions, answers, scores, is_automatic=None) -> list[float]:
    """`answers` are each question's best three, and `scores` say how sure the first is."""
    wanted = np.array(list(asked.values()), object)
    is_in_scope, is_right = wanted.astype(bool), np.array(answers, object) == wanted[:, None]
    automatic = (
        [np.nan] * 2 if is_automatic is None else [np.mean(is_automatic), is_right[is_automatic, 0].mean()]
    )
    return [
        is_right[is_in_scope, 0].mean(),
        is_right[is_in_scope].any(axis=1).mean(),
        roc_auc_score(is_in_scope, scores),
        *automatic,
    ]


def by_cosine(faq: dict[str, str], asked: Questions) -> list[float]:
    found, intents = cosines(asked, list(faq)), np.array(list(faq.values()))
    return figures(
        asked, [[*dict.fromkeys(intents[row])][:3] for row in np.argsort(-found)], found.max(axis=1)
    )


def by_model(faq: dict[str, str], asked: Questions, model: str) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        matches = filled(folder, model, faq).match(list(asked), top=3)
    answers = [[match.columns["answer"] for match in row] for row in matches]
    return figures(
        asked, answers, [row[0].score for row in matches], [row[0].decision == "answer" for row in matches]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=["small"])
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    flags = parser.parse_args()
    warnings.simplefilter("ignore", ParaphraseWarning)
    header = [
        "",
        "best match right",
        "one of three right",
        "out of scope: ROC AUC",
        "answered",
        "of those right",
    ]
    for language, draws in DRAWS.items():
        known, asked = task(language, flags.split)
        asked, found = with_a_fifth_out_of_scope(asked), defaultdict(list)
        with on_disk():
            for faq in (faq_of(known, draw) for draw in range(draws)):
                found["MiniLM cosine"].append(by_cosine(faq, asked))
                for model in flags.models:
                    found[f"`{model}`"].append(by_model(faq, asked, model))
        rows = [
            [name, *("" if np.isnan(value) else f"{value:.1%}" for value in np.mean(each, axis=0))]
            for name, each in found.items()
        ]
        print_table(f"{language}: {len(asked):,} questions, {len(faq)} wordings", header, rows)
        for name, each in found.items() if draws > 1 else ():
            print(f"Best match right in each FAQ, {name}:", *(f"{one[0]:.1%}" for one in each))


if __name__ == "__main__":
    main()
