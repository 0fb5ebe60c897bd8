"""The labelled pairs that the shipped models learn from, by name, as the models will see them.

Networks learn from the train parts. The classifiers above them learn from the dev parts, which is also what
calibrates them.
"""

from functools import cache
from random import Random

import numpy as np

from paraphrase.holdout import held_out
from paraphrase.models.scoring.judge import in_fixed_order
from paraphrase.pairs import Grade, Pair
from paraphrase.text.facts.conflicts import decisive_conflicts
from paraphrase.text.language import is_russian
from paraphrase.text.preparation import prepared
from training.data import corpora
from training.data.corpora import Corpus
from training.data.essay_rewrites import reworded_sentences
from training.data.mined import near_pairs
from training.data.model_labelled_sets import apart_from_meaning
from training.data.only_facts import with_facts_counted
from training.generated import drills, generated_pairs
from training.generated.forums import english_questions, mixed_questions, russian_questions
from training.generated.messages import template_rows, wrapped_rows
from training.generated.notation import emoji_rows, notation_rows
from training.generated.pairing import Split, reworded_changes
from training.generated.requests import request_rows
from training.generated.roles import role_rows
from training.generated.rows import as_corpus
from training.generated.swaps import swapped_rows
from training.generated.topics import topic_rows

LANGUAGES = ("en", "ru")
STSB_SIDES = (("en", "en"), ("ru", "ru"), ("ru", "en"))


def as_seen(pair: Pair, in_order: bool = True) -> Pair:
    return in_fixed_order(prepared(pair)) if in_order else prepared(pair)


def needs_a_model(pair: Pair) -> bool:
    """A rule settles a decisive conflict. A lenient label on one would teach a network to overlook it."""
    return all(pair) and pair[0].lower() != pair[1].lower() and not decisive_conflicts(pair)


def ready(corpus: Corpus) -> Corpus:
    """Prepared and in the fixed order, without reserved sentences and the pairs that need no model."""
    corpus = with_facts_counted(apart_from_meaning(corpus))
    corpus = Corpus([as_seen(pair) for pair in corpus.pairs], corpus.grades)
    return corpus.where(map(needs_a_model, corpus.pairs))


def all_graded(pairs: list[Pair], grade: Grade) -> Corpus:
    return Corpus(pairs, np.full(len(pairs), grade, np.int64))


def rewritten(split: Split) -> dict[str, Corpus]:
    """People's rewritings. A simplification often drops a detail, so it is a near paraphrase."""
    sizes = {
        "translators-en": (Grade.PARAPHRASE, 600, 80),
        "tatoeba-en": (Grade.PARAPHRASE, 2500, 150),
        "tatoeba-ru": (Grade.PARAPHRASE, 2000, 150),
        "simplified-en": (Grade.NEAR_PARAPHRASE, 500, 60),
        "simplified-ru": (Grade.NEAR_PARAPHRASE, 900, 80),
    }
    return {
        name: all_graded(corpora.rewrites(name, split), grade).sample(dev if split == "dev" else train)
        for name, (grade, train, dev) in sizes.items()
    }


def translated(name: str, split: Split) -> Corpus:
    size = {"news": (700, 200), "tatoeba": (3500, 100)}[name][split == "dev"]
    return all_graded(corpora.translations(name, split), Grade.PRECISE_PARAPHRASE).sample(size)


def _retranslated(split: Split) -> Corpus:
    """Two translators' Russian versions of one English sentence."""
    versions: dict[str, list[str]] = {}
    for english, russian in corpora.translations("news", split) + corpora.translations("tatoeba", split):
        versions.setdefault(english, []).append(russian)
    return all_graded([(same[0], same[1]) for same in versions.values() if len(same) > 1], Grade.PARAPHRASE)


def _other_intents(language: str, split: Split) -> Corpus:
    """Real requests of two intents: near ones, and ones of so few words that little tells them apart."""
    intents, random = corpora.requests(language, split), Random(0)
    brief = [text for text in intents if len(text.split()) <= 4]
    pairs = near_pairs(sorted(intents), 2500, depth=12) if language == "ru" else []
    pairs += [(random.choice(brief), random.choice(brief)) for _ in brief[:600]]
    return all_graded([pair for pair in pairs if intents[pair[0]] != intents[pair[1]]], Grade.NON_PARAPHRASE)


def _contradictions() -> Corpus:
    """XNLI's pairs that are not entailed. Each row is in English, in Russian, or mixed."""
    rows = list(zip(corpora.table("xnli/en.tsv"), corpora.table("xnli/ru.tsv"), strict=True))
    pairs = [
        (both[number // 3 % 2]["premise"], both[number // 6 % 2]["hypothesis"])
        for number, both in enumerate(rows)
        if both[0]["label"] != "entailment" and len(both[0]["premise"]) < 120
    ]
    return all_graded(pairs, Grade.NON_PARAPHRASE)


def _by_rule(language: str, split: Split, plain: Corpus) -> dict[str, Corpus]:
    """Notations, roles, emoji and message templates. `plain` are pairs of this split to build them on."""
    random, size = Random(f"{language} {split}"), 1 if split == "dev" else 3
    short = plain.where(
        max(map(len, pair)) < 70 and is_russian(pair[0]) == (language == "ru") for pair in plain.pairs
    )
    remarks = short.where(short.grades > 1).sample(25 * size).pairs
    rows = {
        "notation": notation_rows(language, 25 * size, random),
        "roles": role_rows(language, 60 * size**2, random),
        "emoji": emoji_rows(language, remarks, random),
        "greetings": wrapped_rows(short.sample(110 * size, seed=1), language, random),
        "templates": template_rows(language, 25 * size, random),
    }
    return {f"{name}-{language}": as_corpus(list(made), random) for name, made in rows.items()}


def _swaps() -> Corpus:
    random = Random(0)
    long = corpora.rupaws("train").where(corpora.rupaws("train").grades > 0).pairs
    return as_corpus(list(swapped_rows(long + rewritten("train")["simplified-ru"].pairs, random)), random)


@cache
def labelled_parts(split: Split) -> dict[str, Corpus]:
    generated = {language: generated_pairs(language, split) for language in (*LANGUAGES, "mixed")}
    parts = {
        "paraphraser": corpora.paraphraser(split),
        "msrp": corpora.msrp(split),
        "paws": corpora.paws(split),
        "rupaws": corpora.rupaws(split),
        "quora": corpora.quora(split),
        "multipit": corpora.multipit(split),
        "retranslated-ru": _retranslated(split),
        "forums-en": english_questions(split),
        **{f"generated-{language}": corpus for language, corpus in generated.items()},
        **rewritten(split),
        **{f"translated-{name}": translated(name, split) for name in ("news", "tatoeba")},
    }
    if split == "train":
        parts |= {f"drills-{language}": drills(language) for language in LANGUAGES}
        # The classifier of `small` needs more news pairs than the dev part has, so the head never sees these.
        is_spare = held_out(parts["msrp"].pairs, 0.4, seed=1)
        parts |= {"msrp": parts["msrp"].where(~is_spare), "spare-msrp": parts["msrp"].where(is_spare)}
        parts |= {"xnli": _contradictions(), "swaps-ru": _swaps()}
        parts["remarks-ru"] = as_corpus(list(topic_rows("ru-remarks", Random(0))), Random(0))
        questions = {"en": parts["forums-en"], "ru": parts["drills-ru"]}
    else:
        parts |= {"forums-ru": russian_questions(), "forums-mixed": mixed_questions().sample(150)}
        parts |= {
            f"stsb-{first}-{second}": corpora.stsb(split, first, second) for first, second in STSB_SIDES
        }
        questions = {language: parts[f"forums-{language}"] for language in LANGUAGES}
    for language in LANGUAGES:
        parts |= _by_rule(language, split, questions[language] + generated[language])
        requests = request_rows(language, split, 100 if split == "dev" else 1600, Random(language))
        parts[f"requests-{language}"] = as_corpus(list(requests), Random(0))
        parts[f"intents-{language}"] = _other_intents(language, split)
        parts[f"reworded-{language}"] = all_graded(
            reworded_sentences(language, split), Grade.PARAPHRASE
        ).sample(1200)
        changes = reworded_changes(language, split, parts[f"tatoeba-{language}"].sample(700))
        parts[f"changes-{language}"] = changes.sample(1500)
    return {name: ready(corpus) for name, corpus in parts.items()}


def sampled(parts: dict[str, Corpus], sizes: dict[str, int]) -> Corpus:
    """So many pairs of each part that has that name, or whose name begins with it and a hyphen."""
    chosen = [
        corpus.sample(size)
        for name, corpus in parts.items()
        if (size := sizes.get(name, sizes.get(name.partition("-")[0])))
    ]
    return sum(chosen[1:], chosen[0])
