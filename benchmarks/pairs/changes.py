"""Whether a model sees one changed word or digit: python -m benchmarks.pairs.changes [MODEL...] [--dev]"""

import argparse
import re
from random import Random

import numpy as np

from benchmarks.tables import print_table
from paraphrase.models.folder import load_model
from paraphrase.models.scoring.reasons import explain
from paraphrase.pairs import chunked
from paraphrase.text.facts.conflicts import decisive_conflicts
from training.data import corpora
from training.data.small_changes import small_changes

LANGUAGES = {"en": "English", "ru": "Russian"}
TRANSLATIONS = 400


def translations(split):
    if split == "dev":
        return corpora.translations("news", "dev")
    return [(row["english"], row["russian"]) for row in corpora.table("parallel/documents.tsv")]


def with_a_digit_changed(pair, random):
    """In either text, one digit of a figure that both have. None if they share no figure."""
    side = random.randrange(2)
    shared = set(re.findall(r"\d+", pair[1 - side]))
    figures = [figure for figure in re.finditer(r"\d+", pair[side]) if figure[0] in shared]
    if not figures:
        return None
    figure = random.choice(figures)
    place, text = random.randrange(*figure.span()), pair[side]
    digit = random.choice(sorted(set("0123456789"[place == figure.start() :]) - {text[place]}))
    edited = text[:place] + digit + text[place + 1 :]
    return (pair[0], edited) if side else (edited, pair[1])


def on_small_changes(judge, split):
    test = small_changes(split)
    is_right = (judge.score(test.pairs).probability < 0.5) == test.changes_meaning
    found = {}
    for code, language in LANGUAGES.items():
        found[f"small changes seen, {language}"] = is_right[(test.languages == code) & test.changes_meaning]
        found[f"harmless edits passed, {language}"] = is_right[
            (test.languages == code) & ~test.changes_meaning
        ]
    if split == "test":
        for name, title in (("grammar", "changes of grammar"), ("untaught", "changes of unplanted kinds")):
            found[f"{title}, seen"] = judge.score(small_changes(name).pairs).probability < 0.5
    return found


def on_translations(judge, split):
    random, pairs = Random(0), translations(split)
    true = random.sample(pairs, TRANSLATIONS)
    changed = list(filter(None, (with_a_digit_changed(pair, random) for pair in pairs)))[:TRANSLATIONS]
    reasons = [reason for chunk in chunked(true, 200, tuple) for reason in explain(judge, chunk)[1]]
    return {
        "a digit changed in a translation, seen": judge.score(changed).probability < 0.5,
        "true translations passed": np.array([reason.probability >= 0.5 for reason in reasons]),
        "true translations that show a conflict": np.array([bool(reason.conflicts) for reason in reasons]),
    }


def decided_by_the_rule(split):
    for name, corpus in (
        ("ParaPhraser", corpora.paraphraser),
        ("MSRP", corpora.msrp),
        ("Quora", corpora.quora),
        ("MultiPIT", corpora.multipit),
    ):
        part = corpus(split)
        rejected = part.where(bool(decisive_conflicts(pair)) for pair in part.pairs)
        yield [name, f"{len(part):,}", str(len(rejected)), str((rejected.grades > 0).sum())]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=["default", "small", "fast"], metavar="MODEL")
    parser.add_argument("--dev", action="store_true", help="the parts that settings may be chosen on")
    arguments = parser.parse_args()
    split, judges = "dev" if arguments.dev else "test", [load_model(name).judge for name in arguments.models]
    columns = [on_small_changes(judge, split) | on_translations(judge, split) for judge in judges]
    rows = [
        [test, str(len(flags)), *(f"{100 * column[test].mean():.1f}" for column in columns)]
        for test, flags in columns[0].items()
    ]
    print_table("One difference, %", ["test", "pairs", *arguments.models], rows)
    header = ["corpus", "pairs", "rejected by the rule", "of those, labelled as paraphrases"]
    print_table("The rule on numbers and codes", header, list(decided_by_the_rule(split)))
