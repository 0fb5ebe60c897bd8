"""Families and edited corpus sentences, put together as labelled pairs."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Literal

from paraphrase.pairs import Grade
from paraphrase.text.tokens import words
from training.data import corpora
from training.data.corpora import DEV_SHARE, Corpus, split_of
from training.generated.edits import (
    antonym,
    change_name,
    change_number,
    drop_attribution,
    flip_negation,
)
from training.generated.family import Family, read_families
from training.generated.noise import add_noise
from training.generated.roles import role_rows
from training.generated.rows import Row, as_corpus
from training.generated.topics import topic_rows

Language = Literal["en", "ru", "mixed"]
Split = Literal["train", "dev"]
Sentence = dict[str, str]

SIDES = {"en": ("en", "en"), "ru": ("ru", "ru"), "mixed": ("ru", "en")}
# The most precise, near and non-paraphrase pairs taken from one family.
PAIRS_PER_FAMILY = {"en": (3, 2, 4), "ru": (3, 2, 4), "mixed": (3, 1, 3)}
SHORTENED_SENTENCES = {"en": 240, "ru": 240, "mixed": 70}
ROLE_EVENTS = {"en": 200, "ru": 400}
# Of the families' pairs.
UNRELATED_SHARE = 0.08
NOISY_SHARE = 0.15


def _family_rows(family: Family, language: Language, random: Random) -> Iterator[Row]:
    sides = SIDES[language]
    left, right = (family.members[side] for side in sides)
    edited = [edit(text, sides[1], random) for text in right.same for edit in (change_name, change_number)]
    different = right.different + [text for text in edited if text][:1]
    candidates = {
        Grade.PRECISE_PARAPHRASE: [*product(left.same, right.same)],
        Grade.NEAR_PARAPHRASE: [*product(left.same, right.near), *product(left.near, right.same)],
        Grade.NON_PARAPHRASE: [*product(left.same, different), *product(left.different, right.same)],
    }
    for (grade, pairs), most in zip(candidates.items(), PAIRS_PER_FAMILY[language], strict=True):
        distinct = list({frozenset(pair): pair for pair in pairs if pair[0] != pair[1]}.values())
        for first, second in random.sample(distinct, min(most, len(distinct))):
            yield _sometimes_noisy(first, sides[0], random), _sometimes_noisy(second, sides[1], random), grade
        if distinct and language != "mixed" and grade != Grade.NEAR_PARAPHRASE:
            first, second = random.choice(distinct)
            yield add_noise(first, language, random), add_noise(second, language, random), grade


def _sometimes_noisy(text: str, language: str, random: Random) -> str:
    return add_noise(text, language, random) if random.random() < NOISY_SHARE else text


def _corpus_sentences(language: Language, split: Split) -> list[Sentence]:
    """Sentences of the corpora's own split; STS-B's rows are parallel, so they come in both languages."""

    def texts(corpus: Corpus) -> list[str]:
        return [text for pair in corpus.pairs for text in pair]

    def sentences(part: Split) -> list[Sentence]:
        parallel = zip(
            texts(corpora.stsb(part, "en", "en")), texts(corpora.stsb(part, "ru", "ru")), strict=True
        )
        found = [{"en": english, "ru": russian} for english, russian in parallel]
        if language != "mixed":
            news = corpora.msrp(part) if language == "en" else corpora.paraphraser(part)
            found = found[::2] + [{language: text} for text in texts(news)]
        return found

    sides = SIDES[language]
    trained = {each[side] for each in sentences("train") for side in sides} if split == "dev" else set()
    distinct = {each[sides[1]]: each for each in sentences(split)}
    return [each for each in distinct.values() if trained.isdisjoint(each.values())]


def _near_rows(sentences: list[Sentence], language: Language, size: int, random: Random) -> list[Row]:
    kept, side = SIDES[language]
    rows = [
        (each[kept], _sometimes_noisy(shorter, side, random), Grade.NEAR_PARAPHRASE)
        for each in sentences
        if (shorter := drop_attribution(each[side]))
    ]
    return random.sample(rows, min(size, len(rows)))


def _unrelated_rows(rows: list[Row], random: Random) -> Iterator[Row]:
    def long_words(row: Row) -> set[str]:
        return {word[:5] for word in words(f"{row[0]} {row[1]}".lower()) if len(word) > 3}

    for _ in range(round(len(rows) * UNRELATED_SHARE)):
        one, another = random.sample(rows, 2)
        if long_words(one).isdisjoint(long_words(another)):
            yield one[0], another[1], Grade.NON_PARAPHRASE


def generated_pairs(language: Language, split: Split, seed: int = 0) -> Corpus:
    """The same arguments give the same pairs. The split of a sentence does not depend on the seed."""
    random = Random(f"{language} {split} {seed}")
    families = [family for family in read_families(random) if split_of(family.seed) == split]
    rows = [row for family in families for row in _family_rows(family, language, random)]
    size = round(SHORTENED_SENTENCES[language] * (DEV_SHARE / (1 - DEV_SHARE) if split == "dev" else 1))
    rows += list(_unrelated_rows(rows, random))
    sentences = _corpus_sentences(language, split)
    rows += _near_rows(sentences, language, size, random)
    return as_corpus(rows, random)


def reworded_changes(language: str, split: Split, paraphrases: Corpus) -> Corpus:
    """A changed fact together with a rewording: every such pair of the families, and edited paraphrases."""
    random = Random(language)
    rows = [
        (first, second, Grade.NON_PARAPHRASE)
        for family in read_families(random)
        if split_of(family.seed) == split
        for first, second in product(family.members[language].same, family.members[language].different)
    ]
    for first, second in paraphrases.pairs:
        edited = (edit(second, language, random) for edit in (change_number, antonym, flip_negation))
        rows += [(first, text, Grade.NON_PARAPHRASE) for text in list(filter(None, edited))[:1]]
    return as_corpus(rows, random)


def drills(language: Literal["en", "ru"]) -> Corpus:
    """More of what an encoder learns last, for tuning only: swapped roles, and loosely worded questions."""
    random = Random(language)
    return as_corpus(
        [*role_rows(language, ROLE_EVENTS[language], random), *topic_rows(language, random)], random
    )
