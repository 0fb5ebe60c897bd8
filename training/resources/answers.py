"""Fit what ranks an FAQ's answers and decides on them: python -m training.resources.answers

The rules are fitted on intents that the tuning at hand has not seen, so that their confidences hold for a
new FAQ. The tuning that is shipped then learns from every intent.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

import paraphrase
from paraphrase.encoders.cache import on_disk
from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.text_encoder import DEFAULT_ENCODER, text_encoder
from paraphrase.search.duplicates.answers.faq import Faq, first_rows
from paraphrase.search.duplicates.answers.fitting import Example, fitted_rule
from paraphrase.search.duplicates.answers.in_memory import neighbours_in, shortlister_in
from paraphrase.search.duplicates.answers.rule import DEFAULT_PRECISION, RULES_FILE, Rule
from paraphrase.search.duplicates.answers.shortlists import MEASURES
from paraphrase.search.retrieval.candidates import CandidateIndex
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.retrieval.ranking import candidates_to_fetch
from paraphrase.search.retrieval.token_similarity import TUNING_FILE, Tuning
from paraphrase.storage import cache_folder
from training.resources.faqs import LEAST_EXAMPLES, Drawn, Intent, drawn_faq, unreserved_intents
from training.resources.token_similarity import tuned

PACKAGE = Path(paraphrase.__file__).parent
EXAMPLES_AN_INTENT, STEPS, FAQS = 60, 600, 60
# An FAQ's answers have as many wordings as one of these lists gives.
WORDINGS = ([1], [3], [1, 1, 2, 3, 5], [2, 4, 8, 12])
HELD_OUT_DOMAINS = ("auto_and_commute", "home", "kitchen_and_dining")


def examples_of(drawn: Drawn, encoding: Encoding, tuning: Tuning | None) -> list[Example]:
    wordings = [(text, str(place)) for place, own in enumerate(drawn.answers) for text in own]
    rows = range(len(wordings))
    answers = first_rows(rows, [place for _, place in wordings])
    faq, firsts = Faq(list(zip(rows, answers, rows, strict=True))), sorted(set(answers))
    index = CandidateIndex([text for text, _ in [*wordings, *drawn.questions]], encoding, with_signs=True)
    queries = np.arange(len(wordings), len(index.texts))
    (near,) = neighbours_in(index, encoding, faq, [queries], candidates_to_fetch(1))
    _, lists = shortlister_in(index, faq, tuning).shortlists(near)
    return [
        Example(lists[query], None if place is None else firsts[place])
        for query, (_, place) in zip(queries.tolist(), drawn.questions, strict=True)
        if not lists[query].copies.any()
    ]


def parted(intents: Sequence[Intent]) -> tuple[list[Intent], list[Intent]]:
    """Those that are tuned on, and those that are held out: some domains, or else every other intent."""
    are_held = [one.domain in HELD_OUT_DOMAINS if one.domain else at % 2 for at, one in enumerate(intents)]
    return tuple(
        [one for one, held in zip(intents, are_held, strict=True) if held == side] for side in (0, 1)
    )


def build(out: Path, sample: bool) -> None:
    """Writes two files at their places under `out`, which stands for the package's folder."""
    intents = unreserved_intents(LEAST_EXAMPLES if sample else EXAMPLES_AN_INTENT)
    steps, faq_count = (3, 3) if sample else (STEPS, FAQS)
    checkpoint, chance = find_checkpoint(DEFAULT_ENCODER), random.Random(0)
    encoding, texts = Encoding(text_encoder(checkpoint)), [text for one in intents for text in one.texts]
    seen, held_out = parted(intents)
    faqs = [
        drawn_faq(held_out, chance, chance.choices(chance.choice(WORDINGS), k=chance.randint(8, 36)), 3)
        for _ in range(faq_count)
    ]
    rules = {}
    with on_disk(cache_folder() / "training" / "answers"):
        embeddings = dict(zip(texts, encoding.embeddings(texts, are_queries=True), strict=True))
        for name, own_encoding, tuning in [
            ("lexical", Encoding(None), None),
            ("untuned", encoding, None),
            ("tuned", encoding, tuned(seen, embeddings, steps * 2 // 3)),
        ]:
            examples = [one for drawn in faqs for one in examples_of(drawn, own_encoding, tuning)]
            rule, answered, _ = fitted_rule(
                examples, Rule(np.zeros(len(MEASURES) + 1), 1, 1), DEFAULT_PRECISION
            )
            print(
                f"{name}: answers {answered:.0%} of {len(examples):,} questions",
                np.round(rule.as_numbers(), 2),
            )
            rules[name] = np.array(rule.as_numbers())
    tuning = {
        name: part.astype(np.float16) for name, part in tuned(intents, embeddings, steps)._asdict().items()
    }
    for file, tensors in [(RULES_FILE, rules), (TUNING_FILE, tuning)]:
        path = out / file.relative_to(PACKAGE)
        path.parent.mkdir(parents=True, exist_ok=True)
        save_file(tensors, path, {"fingerprint": checkpoint.fingerprint})


if __name__ == "__main__":
    build(PACKAGE, sample=False)
