"""Words that cannot both be said of one thing, in Russian and English.

A line of `opposites.txt` is one scale, with the lemmas of its two ends on either side of a bar. The list is
model-written. It covers what WordNet lacks: Russian, particles, and loose opposites such as soar and dip.
"""

from collections.abc import Iterator, Set
from functools import cache, lru_cache
from pathlib import Path

from paraphrase.text.knowledge.wordnet import base_form
from paraphrase.text.language import has_cyrillic
from paraphrase.text.morphology import russian_lemma

# These are mostly prepositions. They count only against each other, as in "turn on" and "turn off".
_PARTICLES = frozenset(
    {"on", "off", "in", "into", "out", "for", "against", "up", "down", "over", "under", "back"}
    | {"за", "против", "до", "после", "над", "под"}
)
_NEGATING_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non", "de", "не", "без", "бес", "анти", "де")
_PREFIX_PAIRS = """over/under up/down in/ex in/out in/de en/dis pre/post
    в/вы при/у при/от за/от за/раз за/рас на/раз с/раз пере/недо"""
_OPPOSED_PREFIXES = [tuple(prefixes.split("/")) for prefixes in _PREFIX_PAIRS.split()]
_SHORTEST_ROOT = 4


@cache
def _ends() -> dict[str, set[int]]:
    """The ends that each lemma stands at. The two ends of a scale are a number and its negative."""
    ends: dict[str, set[int]] = {}
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    for scale, line in enumerate(lines, 1):
        for end, lemmas in zip((scale, -scale), line.split(" | "), strict=True):
            for lemma in lemmas.split():
                ends.setdefault(lemma, set()).add(end)
    return ends


@lru_cache(maxsize=1 << 16)
def _ends_of(word: str) -> frozenset[int]:
    listed = _ends()
    if has_cyrillic(word):
        return frozenset(listed.get(word) or listed.get(lemma(word), set()))
    return frozenset(listed.get(word, set()) | listed.get(lemma(word), set()))


@lru_cache(maxsize=1 << 17)
def lemma(word: str) -> str:
    """Of a word in lower case."""
    if len(word) > 40:
        return word
    return russian_lemma(word) if has_cyrillic(word) else base_form(word)


@lru_cache(maxsize=1 << 16)
def _by_prefix(word: str) -> frozenset[str]:
    """The lemmas that would be this word's opposites, if they exist: unfair and fair, вход and выход."""
    base = lemma(word)
    swaps = [(prefix, "") for prefix in _NEGATING_PREFIXES] + _OPPOSED_PREFIXES
    return frozenset(
        new + base.removeprefix(old)
        for old, new in swaps
        if base.startswith(old) and len(base) - len(old) >= _SHORTEST_ROOT
    )


def opposed_words(ours: Set[str], theirs: Set[str]) -> Iterator[tuple[str, str]]:
    """Of each text's own words in lower case, those that oppose each other.

    A scale is passed over where either text has both of its ends: "rose less" may well be "fell".

    >>> list(opposed_words({"soared", "cat"}, {"dipped"})), list(opposed_words({"доволен"}, {"недоволен"}))
    ([('soared', 'dipped')], [('доволен', 'недоволен')])
    """
    ends = [{end: word for word in sorted(side) for end in _ends_of(word)} for side in (ours, theirs)]
    for end, word in ends[0].items():
        other = ends[1].get(-end)
        is_one_sided = other is not None and end not in ends[1] and -end not in ends[0]
        if other and is_one_sided and (word in _PARTICLES) == (other in _PARTICLES):
            yield word, other
    for flip, (one, another) in enumerate(((ours, theirs), (theirs, ours))):
        if prefixed := sorted(word for word in one if _by_prefix(word)):
            by_lemma = {lemma(word): word for word in sorted(another)}
            for word in prefixed:
                for found in sorted(_by_prefix(word) & by_lemma.keys()):
                    yield (by_lemma[found], word) if flip else (word, by_lemma[found])
