"""Fit what ranks an FAQ's answers and decides on them.

The rules are fitted on intents that the tuning at hand has not seen, so that their confidences hold for a
new FAQ. The tuning that is shipped learns from every intent.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from paraphrase.search.duplicates.answers.faq import Faq, first_rows
from paraphrase.search.duplicates.answers.fitting import KnownQuestion, fitted_rule
from paraphrase.search.duplicates.answers.in_memory import neighbours_in, shortlister_in
from paraphrase.search.duplicates.answers.rule import DEFAULT_PRECISION, RULES_FILE, Rule
from paraphrase.search.duplicates.answers.shortlists import MEASURES
from paraphrase.search.retrieval.candidates import CandidateIndex
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.retrieval.ranking import candidates_to_fetch
from paraphrase.search.retrieval.token_similarity import VectorTuning
from training.data.corpora import is_sample
from training.places import place
from training.resources.faqs import Drawn, Intent, drawn_faq, unreserved_intents
from training.resources.token_similarity import kept_encoding, tuned

FAQS = 50
# An FAQ's answers have as many wordings as one of these lists gives.
WORDINGS = ([1], [3], [1, 1, 2, 3, 5], [2, 4, 8, 12])
HELD_OUT_DOMAINS = ("auto_and_commute", "home", "kitchen_and_dining")


def examples_of(drawn: Drawn, encoding: Encoding, tuning: VectorTuning | None) -> list[KnownQuestion]:
    wordings = [(text, str(answer)) for answer, own in enumerate(drawn.answers) for text in own]
    rows = range(len(wordings))
    answers = first_rows(rows, [answer for _, answer in wordings])
    faq, firsts = Faq(list(zip(rows, answers, rows, strict=True))), sorted(set(answers))
    index = CandidateIndex([text for text, _ in [*wordings, *drawn.questions]], encoding, with_signs=True)
    queries = np.arange(len(wordings), len(index.texts))
    (near,) = neighbours_in(index, encoding, faq, [queries], candidates_to_fetch(1))
    _, lists = shortlister_in(index, faq, tuning).shortlists(near)
    return [
        KnownQuestion(lists[query], None if right is None else firsts[right])
        for query, (_, right) in zip(queries.tolist(), drawn.questions, strict=True)
        if not lists[query].copies.any()
    ]


def parted(intents: Sequence[Intent]) -> tuple[list[Intent], list[Intent]]:
    """Those that are tuned on, and those that are held out: some domains, or else every other intent."""
    are_held = [one.domain in HELD_OUT_DOMAINS if one.domain else at % 2 for at, one in enumerate(intents)]
    return tuple(
        [one for one, held in zip(intents, are_held, strict=True) if held == side] for side in (0, 1)
    )


def build(out: Path) -> None:
    (seen, held_out), chance, rules = parted(unreserved_intents()), random.Random(0), {}
    faqs = [
        drawn_faq(held_out, chance, chance.choices(chance.choice(WORDINGS), k=chance.randint(8, 36)), 3)
        for _ in range(2 if is_sample() else FAQS)
    ]
    with kept_encoding(out) as encoding:
        for name, own_encoding, tuning in [
            ("lexical", Encoding(None), None),
            ("untuned", encoding, None),
            ("tuned", encoding, tuned(seen, encoding)),
        ]:
            examples = [one for drawn in faqs for one in examples_of(drawn, own_encoding, tuning)]
            fitted = fitted_rule(examples, Rule(np.zeros(len(MEASURES) + 1), 1, 1), DEFAULT_PRECISION)
            rules[name] = np.array(fitted.rule.as_numbers())
            print(
                f"{name}: answers {fitted.answered:.0%} of {len(examples):,} questions", rules[name].round(2)
            )
    save_file(rules, place(out, RULES_FILE))
