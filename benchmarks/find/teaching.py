"""Automatic answers after 200 corrections: python -m benchmarks.find.teaching [MODEL] [--split dev]

A fifth of the corrections and of the questions are out of scope. Each draw has its own corrections. The
peer's threshold is the lowest at which enough of its answers to those same corrections are right.
"""

import argparse
import tempfile
import warnings
from collections import defaultdict

import numpy as np

from benchmarks.find.faqs import Questions, cosines, faq_of, filled, task, with_a_fifth_out_of_scope
from benchmarks.tables import print_table
from paraphrase import ParaphraseWarning
from paraphrase.encoders.cache import on_disk

CORRECTIONS, PRECISION, DRAWS = 200, 0.95, 3


def nearest(wordings: Questions, questions: Questions) -> tuple[np.ndarray, np.ndarray]:
    """Each question's highest cosine with a wording other than itself, and whether that one is right."""
    found = cosines(questions, list(wordings)) - 2 * np.equal.outer(list(questions), list(wordings))
    answers = np.array(list(wordings.values()))[found.argmax(axis=1)]
    return found.max(axis=1), answers == np.array(list(questions.values()), object)


def by_cosine(wordings: Questions, corrections: Questions, asked: Questions) -> np.ndarray:
    """For each question that it answers, whether it is right."""
    scores, are_right = nearest(wordings, corrections)
    threshold = min((one for one in scores if are_right[scores >= one].mean() >= PRECISION), default=1)
    scores, are_right = nearest(wordings, asked)
    return are_right[scores >= threshold]


def by_model(faq: dict[str, str], corrections: Questions, asked: Questions, model: str) -> np.ndarray:
    ids = {intent: text for text, intent in faq.items()}
    with tempfile.TemporaryDirectory() as folder:
        collection = filled(folder, model, faq)
        collection.teach(list(corrections), map(ids.get, corrections.values()), precision=PRECISION)
        firsts = zip(collection.match(list(asked), top=1), asked.values(), strict=True)
    return np.array(
        [one.columns["answer"] == intent for (one,), intent in firsts if one.decision == "answer"]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", default="small")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    flags = parser.parse_args()
    warnings.simplefilter("ignore", ParaphraseWarning)
    for language in ("en", "ru"):
        known, asked = task(language, flags.split)
        faq, asked, found = faq_of(known, 0), with_a_fifth_out_of_scope(asked), defaultdict(list)
        others = {text: intent for text, intent in known.items() if text not in faq and text not in asked}
        with on_disk():
            for draw in range(DRAWS):
                corrections = with_a_fifth_out_of_scope(others, CORRECTIONS, draw)
                grown = faq | {text: intent for text, intent in corrections.items() if intent}
                found["MiniLM cosine"].append(by_cosine(faq, corrections, asked))
                found["the same, with the corrections as wordings"].append(
                    by_cosine(grown, corrections, asked)
                )
                found[f"`{flags.model}`"].append(by_model(faq, corrections, asked, flags.model))
        rows = [
            [
                name,
                f"{np.mean([len(one) for one in each]) / len(asked):.1%}",
                f"{np.concatenate(each).mean():.1%}",
                ", ".join(f"{one.sum()} of {len(one)}" for one in each),
            ]
            for name, each in found.items()
        ]
        print_table(
            f"{language}: {len(asked):,} questions",
            ["", "answered", "of those right", "right in each draw"],
            rows,
        )


if __name__ == "__main__":
    main()
