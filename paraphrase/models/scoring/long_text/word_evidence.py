"""For each term that the other side lacks, what tells a change of meaning from a rewording.

A pair model reads a sentence whole, and shared context drowns one differing word. This looks at the word:
its kind, what stands in its place, and how freely the rest was reworded.
"""

from collections.abc import Iterator, Set
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraphrase.models.scoring.long_text.likeness import cosines, likeness, matched, shared_letters
from paraphrase.models.scoring.long_text.terms import Kind, Term, Terms, terms_of
from paraphrase.models.scoring.long_text.word_facts import (
    are_opposed,
    are_synonyms,
    denies,
    is_proper,
    shared_consonants,
)
from paraphrase.pairs import Floats, Pair
from paraphrase.text.facts import Fact, unmatched_facts
from paraphrase.text.language import is_russian

COLUMNS = (
    *(f"is_{kind.name.lower()}" for kind in Kind),
    *("weight", "letters", "has_vector", "is_verb", "is_first", "is_in_capitals", "is_figure", "meaning"),
    *("held", "best_likeness", "best_cosine", "best_letters", "has_synonym", "has_opposite", "is_repeated"),
    *("is_next_door", "is_around", "is_in_fact", "is_in_weak_fact", "their_facts"),
    *("held_before", "held_after", "held_after_next", "weight_of_run", "gap", "rivals", "rival_cosine"),
    *("rival_letters", "rival_is_of_kind", "rival_weight", "rival_is_around", "on_scale", "kind_after"),
    *("ours_of_kind", "theirs_of_kind", "all_theirs_of_kind", "their_denials", "partner_after_is_negated"),
    *("is_proper", "proper_names", "best_consonants", "name_letters", "kind_before", "is_plain_negation"),
    *("verb_follows", "opposite_follows", "partner_after_denies", "cosine_after"),
    *("our_share", "their_share", "our_loss", "their_loss", "literal", "is_russian", "is_translation"),
)
_HELD = 0.6
_PLAIN_NEGATIONS = ("not", "не")


class Surroundings(NamedTuple):
    """The keys in one text's sentences beside a passage, and in those for some way around it."""

    next_door: Set[str] = frozenset()
    around: Set[str] = frozenset()


class Doubt(NamedTuple):
    """A term of one side, and the term that stands in its place on the other."""

    side: int
    term: Term
    rival: Term | None
    held: float


class WordEvidence:
    """`table` has a row of `COLUMNS` for each of `doubts`.

    `share` is how much of their weight the two texts match, and `literal` how much in the very same words.
    """

    def __init__(self, pair: Pair, surroundings: tuple[Surroundings, Surroundings]) -> None:
        terms = ours, theirs = terms_of(pair[0]), terms_of(pair[1])
        alike = likeness(ours, theirs)
        # Of two equal partners, the one whose neighbours match too.
        support = np.zeros_like(alike)
        support[1:, 1:] += alike[:-1, :-1]
        support[:-1, :-1] += alike[1:, 1:]
        links = matched(alike * (1 + 0.05 * support))
        grids = np.array([alike, cosines(ours, theirs), shared_letters(ours, theirs)])
        facts = unmatched_facts(pair)
        sides = [
            _Side(terms[0], grids, links, facts[0], surroundings[0]),
            _Side(terms[1], grids.transpose(0, 2, 1), links[::-1], facts[1], surroundings[1]),
        ]
        total = max(ours.weight + theirs.weight, 1e-9)
        self.share = 1 - sum(side.loss for side in sides) / total
        self.literal = sum(float(side.terms.weights[side.held == 1].sum()) for side in sides) / total
        self.is_translation = is_russian(pair[0]) != is_russian(pair[1])
        self.doubts: list[Doubt] = []
        rows = []
        for side, (own, other) in enumerate((sides, sides[::-1])):
            shared = [own.share, other.share, own.loss, other.loss, self.literal]
            shared += [is_russian(pair[side]), self.is_translation]
            for place in np.flatnonzero(own.held < 1).tolist():
                rival, of_its_place = own.in_its_place(place, other)
                self.doubts.append(Doubt(side, own.terms.terms[place], rival, own.held[place]))
                row = [*own.of_the_word(place, other), *of_its_place, *own.of_its_kind(place, other)]
                rows.append([*row, *own.as_a_name(place, other), *own.as_a_negation(place, other), *shared])
        self.table = np.array(rows, float).reshape(len(rows), len(COLUMNS))

    @property
    def has_one_edit(self) -> bool:
        """Whether the same terms stand on both sides, but for one that was put in, taken out or replaced."""
        sides = [doubt.side for doubt in self.doubts]
        return len(sides) == len(set(sides)) and self.literal > 0 and not self.is_translation


class _Side:
    def __init__(
        self,
        terms: Terms,
        grids: Floats,
        links: tuple[NDArray[np.intp], ...],
        facts: list[Fact],
        surroundings: Surroundings,
    ) -> None:
        self.terms, self.facts, self.surroundings = terms, facts, surroundings
        self.alike, self.cosines, self.letters = grids
        self.best = grids.max(axis=2, initial=0).T
        self.held, self.partners = np.zeros(len(terms)), np.full(len(terms), -1)
        self.held[links[0]], self.partners[links[0]] = self.alike[links[0], links[1]], links[1]
        self.loss = float(terms.weights @ (1 - self.held))
        self.share = 1 - self.loss / max(terms.weight, 1e-9)
        self.is_loose: list[bool] = (self.held < _HELD).tolist()
        self.own = [term for term, held in zip(terms.terms, self.held, strict=True) if held < 1]

    def of_the_word(self, place: int, other: "_Side") -> Iterator[float]:
        term, written = self.terms.terms[place], self.terms.written(place)
        yield from (term.kind == kind for kind in Kind)
        yield from (term.weight, len(written), self.terms.vectors[place].any(), term.is_verb, place == 0)
        yield from (written.isupper(), written[0].isdigit(), term.qualifier.meaning, self.held[place])
        yield from self.best[place]
        yield any(are_synonyms(term, theirs) for theirs in other.own)
        yield any(are_opposed(term, theirs) for theirs in other.own)
        yield self.terms.keys.count(term.key) > 1
        yield from (term.key in keys for keys in other.surroundings)
        facts = [fact for fact in self.facts if fact.start <= term.span[0] < fact.end]
        yield from (any(not fact.weak for fact in facts), any(fact.weak for fact in facts))
        yield sum(not fact.weak for fact in other.facts)

    def in_its_place(self, place: int, other: "_Side") -> tuple[Term | None, list[float]]:
        """The likeliest rival among the other side's terms that stand by the partners of its neighbours."""
        term, before, after = self.terms.terms[place], self._anchor(place, -1), self._anchor(place, 1)
        start = self.partners[before] if before >= 0 else -1
        end = self.partners[after] if after < len(self.terms) else len(other.terms)
        near = {*range(start + 1, other._anchor(start, 1)), *range(other._anchor(end, -1) + 1, end)}
        near |= {at for at in (start + 1, end - 1) if 0 <= at < len(other.terms) and other.held[at] < 1}
        if self.held[place] >= _HELD:
            near = {self.partners[place]}
        row = [self._held_at(place + step) for step in (-1, 1, 2)]
        row += [self.terms.weights[before + 1 : after].sum(), min(abs(end - start - 1), 6), len(near)]
        if not near:
            return None, [*row, *[-1] * 5]
        at = max(sorted(near), key=lambda at: (other.terms.kinds[at] == term.kind) + self.cosines[place, at])
        rival = other.terms.terms[at]
        row += [self.cosines[place, at], self.letters[place, at], rival.kind == term.kind, rival.weight]
        return rival, [*row, rival.key in self.surroundings.around]

    def of_its_kind(self, place: int, other: "_Side") -> Iterator[float]:
        term, is_last = self.terms.terms[place], place + 1 == len(self.terms)
        scale = term.qualifier.scale
        yield bool(scale) and any(theirs.qualifier.scale == scale for theirs in other.own)
        yield -1 if is_last else self.terms.kinds[place + 1]
        yield from (int((side.terms.kinds[side.held < _HELD] == term.kind).sum()) for side in (self, other))
        yield int((other.terms.kinds == term.kind).sum())
        yield sum(denies(each.lemma) for each in other.own)
        partner = -1 if is_last else self.partners[place + 1]
        yield Kind.NEGATION in other.terms.kinds[max(partner - 2, 0) : max(partner, 0)]

    def as_a_name(self, place: int, other: "_Side") -> Iterator[float]:
        free = np.flatnonzero((other.held < 1) & (other.terms.kinds == Kind.NAME)).tolist()
        yield is_proper(self.terms.terms[place])
        yield sum(is_proper(other.terms.terms[at]) and other.is_loose[at] for at in free)
        yield max(
            (shared_consonants(self.terms.sounds[place], other.terms.sounds[at]) for at in free), default=-1
        )
        yield self.letters[place, free].max(initial=-1)
        yield self.terms.kinds[place - 1] if place else -1

    def as_a_negation(self, place: int, other: "_Side") -> Iterator[float]:
        """The words "not clear" may stand for "unclear", and "did not agree" for "refused"."""
        term = self.terms.terms[place]
        following = self.terms.terms[place + 1 : place + 3] if term.kind >= Kind.NEGATION else []
        partner = self.partners[place + 1] if following else -1
        yield term.lemma in _PLAIN_NEGATIONS
        yield bool(following) and following[0].is_verb
        yield any(are_opposed(ours, theirs) for ours in following for theirs in other.own)
        yield partner >= 0 and denies(other.terms.terms[partner].lemma)
        yield self.best[place + 1, 1] if following else -1

    def _anchor(self, place: int, step: int) -> int:
        """The nearest well-matched term on one side, or the place just past the text's end."""
        place += step
        while 0 <= place < len(self.terms) and self.is_loose[place]:
            place += step
        return place

    def _held_at(self, place: int) -> float:
        return float(self.held[place]) if 0 <= place < len(self.terms) else 1.0
