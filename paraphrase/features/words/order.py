"""How the words that two texts share were moved, and what was replaced between their common ends."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from paraphrase.features.kravchenko.word_grids import share
from paraphrase.pairs import Floats, Pair
from paraphrase.text.knowledge.opposites import lemma
from paraphrase.text.knowledge.stopwords import STOP_WORDS
from paraphrase.text.language import is_russian
from paraphrase.text.morphology import analyser
from paraphrase.text.tokens import shared_opening, words

_SKIPPED = frozenset({"a", "an", "the"})
_JOINERS = frozenset({"and", "or", "и", "или"})
_PASSIVE_ENDING = re.compile(r"(?:[аяеё]н|[иыяу]т)[аоы]?$|с[яь]$")
# Longer texts are judged by their beginning, which keeps the work linear.
_MOST_WORDS = 300
_LONGEST_LIST = 6
# In a headline or a question one changed word changes the message. In a news sentence it seldom does.
_WORDS_OF_A_SHORT_TEXT = 13
_MOST_WORDS_EDITED, _FEWEST_WORDS_KEPT = 3, 8
_WORDS_OF_A_REMARK, _NEARLY_ALL = 11, 0.93


class WordOrder:
    columns = (
        *("same_words", "moved_runs", "moved_in_same_words", "reversals", "exchanges", "listed_exchanges"),
        *("new_subjects", "reinflected_moves", "voice_differs", "swapped_roles"),
        *("common_ends", "middle_overlap", "replaced_middle", "short_texts", "close_reading", "one_edit"),
    )

    def score(self, pairs: Sequence[Pair]) -> Floats:
        return np.array([_row(pair) for pair in pairs], float).reshape(len(pairs), len(self.columns))


@lru_cache(maxsize=1 << 16)
def _base(form: str) -> str:
    return form if form.isascii() and form in STOP_WORDS else lemma(form.removesuffix("'s") or form)


@lru_cache(maxsize=1 << 16)
def _is_passive(form: str) -> bool:
    """The English "by", or a Russian verb in a passive or reflexive form."""
    return form == "by" or bool(
        _PASSIVE_ENDING.search(form) and lemma(form).endswith(("ть", "ти", "чь", "ся"))
    )


@lru_cache(maxsize=1 << 16)
def _is_nominative(form: str) -> bool | None:
    """None unless it is a Russian noun."""
    readings = [] if form.isascii() or len(form) > 40 else analyser().parse(form)
    if not readings or readings[0].tag.POS != "NOUN":
        return None
    return any({"nomn", readings[0].tag.number or "sing"} in reading.tag for reading in readings)


def _row(pair: Pair) -> list[float]:
    written = [words(text.lower()) for text in pair]
    forms = [[word for word in side[:_MOST_WORDS] if word not in _SKIPPED] for side in written]
    first, second = ([_base(form) for form in side] for side in forms)
    counts = Counter(first), Counter(second)
    same_words = share(2 * (counts[0] & counts[1]).total(), len(first) + len(second))
    places = {word: place for place, word in enumerate(second)}
    # Only a word that each text has once surely answers the other.
    links = [
        (place, places[word])
        for place, word in enumerate(first)
        if counts[0][word] == 1 == counts[1][word] and word not in STOP_WORDS
    ]
    runs = _runs(links)
    reversals = sum(a[0][1] > b[0][1] > c[0][1] for a, b, c in zip(runs, runs[1:], runs[2:], strict=False))
    moved = sum(before[0][1] > after[0][1] for before, after in pairwise(runs))
    exchanged = _exchanges(runs, first, second) if moved else []
    listed = [_is_list(first[one[-1][0] + 1 : other[0][0]]) for one, other in exchanged]

    def is_reinflected(run: list[tuple[int, int]]) -> bool:
        return any(forms[0][ours] != forms[1][theirs] for ours, theirs in run)

    roles = [runs for runs, is_listed in zip(exchanged, listed, strict=True) if not is_listed]
    voice_differs = sum(map(_is_passive, forms[0])) != sum(map(_is_passive, forms[1]))
    changed = [
        (forms[0][ours], forms[1][theirs]) for ours, theirs in links if forms[0][ours] != forms[1][theirs]
    ]
    new_subjects = sum(
        {_is_nominative(one), _is_nominative(other)} == {True, False} for one, other in changed
    )
    # Russian shows roles by endings, so a word that moves keeps its role unless it crosses a preposition.
    took_other_role = bool(new_subjects) or any(
        first[one[0][0]].isascii() or first[other[0][0] - 1] in STOP_WORDS for one, other in roles
    )
    # A passive exchanges the two parties and keeps their roles.
    swapped = took_other_role != voice_differs and (took_other_role or not moved)
    return [
        same_words,
        moved,
        bool(moved) * same_words**4,
        reversals,
        len(roles),
        sum(listed),
        new_subjects,
        bool(moved) * share(sum(map(is_reinflected, runs)), len(runs)),
        voice_differs,
        swapped * same_words**2,
        *_between_common_ends(first, second),
        max(len(first), len(second)) <= _WORDS_OF_A_SHORT_TEXT,
        _needs_close_reading(pair, same_words),
        "?" not in "".join(pair) and _is_one_edit(*written),
    ]


def _needs_close_reading(pair: Pair, same_words: float) -> bool:
    """False for long English statements in different words, which corpora label the most leniently."""
    is_short = max(len(text.split()) for text in pair) <= _WORDS_OF_A_REMARK
    return is_short or same_words > _NEARLY_ALL or "?" in "".join(pair) or any(map(is_russian, pair))


def _is_one_edit(first: list[str], second: list[str]) -> bool:
    """A few words were replaced, added or dropped in one place, and many shared ones may drown them."""
    ours, theirs = _middles(first, second)
    is_small = 0 < max(len(ours), len(theirs)) <= _MOST_WORDS_EDITED
    return is_small and len(first) - len(ours) >= _FEWEST_WORDS_KEPT and set(ours).isdisjoint(theirs)


Run = list[tuple[int, int]]


def _runs(links: Run) -> list[Run]:
    """The linked words, in the first text's order, cut wherever the second text does not follow it."""
    ranks = {place: rank for rank, place in enumerate(sorted(theirs for _, theirs in links))}
    runs: list[Run] = []
    for link in links:
        if not runs or ranks[link[1]] != ranks[runs[-1][-1][1]] + 1:
            runs.append([])
        runs[-1].append(link)
    return runs


def _exchanges(runs: list[Run], first: list[str], second: list[str]) -> list[tuple[Run, Run]]:
    """Runs that took each other's place: each now has a neighbour that the other had."""

    def neighbours(run: Run, side: int) -> tuple[str, str]:
        text, start, end = (first, second)[side], run[0][side], run[-1][side] + 1
        return text[start - 1] if start else "", text[end] if end < len(text) else ""

    around = [(neighbours(run, 0), neighbours(run, 1)) for run in runs]
    found = []
    for one, (was, now) in enumerate(around):
        for other in range(one + 1, min(one + 4, len(runs))):
            other_was, other_now = around[other]
            took_place = any(was[end] == other_now[end] and other_was[end] == now[end] for end in (0, 1))
            if took_place and runs[one][0][1] > runs[other][0][1]:
                found.append((runs[one], runs[other]))
    return found


def _is_list(between: list[str]) -> bool:
    """Items of a list, and words side by side, may change places freely."""
    return not between or (between[-1] in _JOINERS and len(between) <= _LONGEST_LIST)


def _middles(first: list[str], second: list[str]) -> tuple[list[str], list[str]]:
    """What is left of each between the words that both begin and end with."""
    opening = shared_opening(first, second)
    closing = shared_opening(first[opening:][::-1], second[opening:][::-1])
    return first[opening : len(first) - closing], second[opening : len(second) - closing]


def _between_common_ends(first: list[str], second: list[str]) -> list[float]:
    middles = _middles(first, second)
    ours, theirs = (set(middle) - STOP_WORDS for middle in middles)
    common = share(len(first) - len(middles[0]), min(len(first), len(second)))
    overlap = share(len(ours & theirs), min(len(ours), len(theirs))) if ours and theirs else 1.0
    return [common, overlap, common * (overlap == 0)]
