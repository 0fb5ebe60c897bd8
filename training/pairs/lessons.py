"""What the networks are taught, by name: labelled pairs, planted edits and graded pairs."""

import re
from dataclasses import astuple
from difflib import SequenceMatcher
from functools import cache
from random import Random

import numpy as np

from paraphrase.networks.targets import Targets
from paraphrase.networks.word_targets import DifferingWords
from paraphrase.pairs import Floats, Grade, Pair, Span
from paraphrase.text.facts.conflicts import decisive_conflicts
from paraphrase.text.language import has_cyrillic
from paraphrase.text.tokens import WORD, words
from training.data import corpora
from training.data.corpora import Corpus, Split
from training.data.labelled import STSB_SIDES, as_seen, labelled_parts, needs_a_model
from training.data.mined import Mined, graded_labelled, mined, some
from training.pairs.lesson import Lesson
from training.pairs.teacher import similarities
from training.planted.planting import Planted, planted_pairs

_WEIGHT_OF_A_GRADE = 3.0
_SAMPLED_PAIRS = 2
# A neighbouring word is now and then a synonym after all, and "or" now and then means "and".
_CHANCE_OF_THE_SAME_MEANING = {"neighbour": 0.15, "alternative": 0.08, "roles": 0.05, "conjunction": 0.12}
_CHANCE_OF_THE_SAME_MEANING |= {"tense": 0.05, "added limit": 0.05, "dropped limit": 0.08}
_CHANCE_OF_THE_SAME_MEANING |= {"same frame": 0.08, "particle": 0.08, "count": 0.08, "degree": 0.04}


def _labelled(corpus: Corpus) -> Lesson:
    """No word of a precise paraphrase differs in meaning."""
    known = [([], []) if grade == Grade.PRECISE_PARAPHRASE else (None, None) for grade in corpus.grades]
    return Lesson(corpus.pairs, Targets.of_grades(corpus.grades), known)


def _sigmoid(odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-odds))


def _graded(pairs: list[Pair], similarity: Floats, verdict: Floats, weight: float) -> Lesson:
    """`weight` is the verdict's. Pairs that need no model are left out."""
    targets = Targets.unknown(len(pairs)).having("paraphrase", verdict, weight)
    targets = targets.having("similarity", similarity, _WEIGHT_OF_A_GRADE)
    targets = targets.having("covered_1", similarity, 0.3).having("covered_2", similarity, 0.3)
    lesson = Lesson.of_pairs([as_seen(pair) for pair in pairs], targets)
    return lesson.rows([row for row, pair in enumerate(lesson.pairs) if needs_a_model(pair)])


def _stsb(first: str, second: str) -> Lesson:
    pairs, scores = corpora.stsb_scored("train", first, second)
    score = np.array(scores)
    lesson = _graded(pairs, score / 5, _sigmoid(3.5 * (score - 3.6)), 1.0)
    score = 5 * lesson.targets.values[:, 2]
    return Lesson.of_pairs(
        lesson.pairs, lesson.targets.having("precise", _sigmoid(5 * (score - 4.5)), score >= 3.6)
    )


def _taught() -> dict[str, Lesson]:
    """The teacher grades English pairs, and their Russian gets the same grades."""
    found, intents = {}, corpora.requests("en", "train")
    for name, every in mined().items():
        pairs = Mined(*(side and corpora.in_sample(side, _SAMPLED_PAIRS) for side in astuple(every)))
        similarity = similarities(pairs.english)
        verdict = _sigmoid(17 * (similarity - 0.76))
        if name == "requests":  # One intent is looser than a paraphrase, so it only raises a score.
            is_same = np.array([intents[first] == intents[second] for first, second in pairs.english])
            verdict = np.where(is_same, 0.15 + 0.85 * _sigmoid(17 * (similarity - 0.7)), 0.2 * verdict)
        found[f"mined-{name}-en"] = _graded(pairs.english, similarity, verdict, 0.6)
        if pairs.russian:
            mixed = [
                (english[0], russian[1])
                for english, russian in zip(pairs.english, pairs.russian, strict=True)
            ]
            found[f"mined-{name}-ru"] = _graded(pairs.russian, similarity, verdict, 0.3)
            found[f"mined-{name}-mixed"] = _graded(mixed, similarity, verdict, 0.6)
    for name, labelled in graded_labelled().items():
        corpus = labelled.sample(_SAMPLED_PAIRS) if corpora.is_sample() else labelled
        verdict = np.where(corpus.grades > 0, 0.99, 0.01)
        found[f"graded-{name}"] = _graded(corpus.pairs, similarities(corpus.pairs), verdict, 1.0)
    return found


def _unrelated() -> dict[str, Lesson]:
    random = Random(0)
    pools = [
        [first for first, _ in corpus.pairs]
        for corpus in labelled_parts("train").values()
        if len(corpus) > 20
    ]
    pairs = [tuple(some(pool, 2, random)) for pool in pools for _ in range(len(pool[:1500]) // 12)]
    pairs += [tuple(random.choice(pool) for pool in random.sample(pools, 2)) for _ in pairs]
    apart = [pair for pair in pairs if len({*words(pair[0].lower())} & {*words(pair[1].lower())}) <= 1]
    found = {}
    for name, is_english in (("unrelated-en", True), ("unrelated-ru", False)):
        chosen = [pair for pair in apart if has_cyrillic("".join(pair)) != is_english]
        lesson = _graded(chosen, np.full(len(chosen), 0.04), np.full(len(chosen), 0.005), 1.0)
        found[name] = Lesson.of_pairs(lesson.pairs, lesson.targets.having("similarity", 0.04))
    return found


def _halves() -> Lesson:
    """A part of a long sentence against the whole of it, of its rewriting, or of its translation."""
    random, pairs, shares = Random(0), [], []
    parts = labelled_parts("train")
    for pair in parts["translated-news"].pairs + parts["translators-en"].pairs:
        cut, whole = random.sample(pair, 2)
        if len(found := cut.split()) >= 14:
            size = round(len(found) * random.uniform(0.3, 0.6))
            half = " ".join(random.choice([found[:size], found[-size:]]))
            pair = as_seen((half, random.choice([whole, whole, cut])))
            pairs.append(pair)
            shares.append((1, size / len(found))[:: 1 if len(pair[0].split()) <= size + 2 else -1])
    covered = np.array(shares).T
    part = covered.min(axis=0)
    targets = (
        Targets.unknown(len(pairs))
        .having("paraphrase", 0.7 * part**2)
        .having("similarity", 0.35 + 0.5 * part)
    )
    return Lesson.of_pairs(
        pairs, targets.having("covered_1", covered[0], 3).having("covered_2", covered[1], 3)
    )


def _planted(rows: list[Planted]) -> Lesson:
    pairs, known, verdicts = [], [], []
    for row in rows:
        pair = as_seen((row.anchor, row.edited))
        is_flipped = pair != as_seen((row.anchor, row.edited), in_order=False)
        if pair[0].lower() != pair[1].lower() and (row.before or not decisive_conflicts(pair)):
            pairs.append(pair)
            known.append(differing_words(row, *pair[:: -1 if is_flipped else 1])[:: -1 if is_flipped else 1])
            verdicts.append(_CHANCE_OF_THE_SAME_MEANING.get(row.kind, 0.01) if row.before else 0.98)
    verdict = np.array(verdicts)
    # One changed word leaves two texts much alike, which the similarity should go on saying.
    targets = (
        Targets.unknown(len(pairs))
        .having("paraphrase", verdict)
        .having("similarity", 0.66 + 0.3 * verdict, 0.3)
    )
    return Lesson(pairs, targets.having("precise", 0.9, 0.3 * (verdict > 0.5)), known)


def differing_words(row: Planted, anchor: str, edited: str) -> DifferingWords:
    """The planted words, and the anchor's words that they replace if it has those very words."""
    if row.before is None:
        return [], []
    old, new = (words(text.lower()) for text in (row.before, row.edited))
    blocks = [
        block
        for block in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        if block[0] != "equal"
    ]
    removed = [_places(anchor, old, start, end) for _, start, end, _, _ in blocks if start < end]
    added = [_places(edited, new, start, end) for _, _, _, start, end in blocks if start < end]
    return tuple(None if None in spans else spans for spans in (removed, added))


def _places(text: str, found: list[str], start: int, end: int) -> Span | None:
    """Where the text has those `found` words: by place if it has all the same words, or if only once."""
    matches = list(WORD.finditer(text))
    if len(matches) == len(found) and matches[start][0].lower() == found[start]:
        return matches[start].start(), matches[end - 1].end()
    places = list(re.finditer(r"\b" + r"\W+".join(map(re.escape, found[start:end])) + r"\b", text.lower()))
    return places[0].span() if len(places) == 1 else None


def planted_corpora(split: Split) -> dict[str, Corpus]:
    found = {}
    for language, rows in planted_pairs(split).items():
        lesson = _planted(rows)
        grades = Grade.PARAPHRASE * (lesson.targets.values[:, 0] > 0.5)
        corpus = Corpus(lesson.pairs, grades.astype(np.int64))
        found[f"planted-{language}"] = corpus.where(map(needs_a_model, corpus.pairs))
    return found


@cache
def lessons() -> dict[str, Lesson]:
    return {
        **{name: _labelled(corpus) for name, corpus in labelled_parts("train").items()},
        **{f"stsb-{first}-{second}": _stsb(first, second) for first, second in STSB_SIDES},
        **{f"planted-{language}": _planted(rows) for language, rows in planted_pairs("train").items()},
        **_taught(),
        **_unrelated(),
        "halves": _halves(),
    }
