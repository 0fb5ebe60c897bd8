"""Two texts as a list of passages: the aligner's groups, and the sentences that only one text has."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from paraphrase.models.scoring.long_text.aligner import Group, Sentences, aligned
from paraphrase.models.scoring.long_text.terms import terms_of
from paraphrase.models.scoring.long_text.word_evidence import Surroundings, WordEvidence
from paraphrase.pairs import Pair

_SENTENCES_AROUND = 8


@dataclass(frozen=True, eq=False)
class Passage:
    sentences: Sentences
    group: Group

    @cached_property
    def texts(self) -> Pair:
        first, second = (
            " ".join(texts[run.start : run.stop])
            for texts, run in zip(self.sentences, self.group.sides, strict=True)
        )
        return first, second

    @property
    def is_unchanged(self) -> bool:
        return self.texts[0].lower() == self.texts[1].lower()

    @property
    def surroundings(self) -> tuple[Surroundings, Surroundings]:
        first, second = (
            Surroundings(self._keys(side, 1), self._keys(side, _SENTENCES_AROUND)) for side in (0, 1)
        )
        return first, second

    def word_evidence(self) -> WordEvidence:
        return WordEvidence(self.texts, self.surroundings)

    def parted(self) -> Iterator["Passage"]:
        """Each of its sentences alone."""
        for side, run in enumerate(self.group.sides):
            yield from (alone(self.sentences, side, place) for place in run)

    def _keys(self, side: int, reach: int) -> set[str]:
        texts, run = self.sentences[side], self.group.sides[side]
        near = *texts[max(run.start - reach, 0) : run.start], *texts[run.stop : run.stop + reach]
        return {key for text in near for key in terms_of(text).keys}


def alone(sentences: Sentences, side: int, place: int) -> Passage:
    runs = range(place, place + 1), range(0)
    return Passage(sentences, Group(*(runs[::-1] if side else runs)))


def passages_of(sentences: Sentences) -> list[Passage]:
    """Every sentence is in exactly one. Those with two sides come first."""
    passages = [Passage(sentences, group) for group in aligned(sentences)]
    taken = [{place for each in passages for place in each.group.sides[side]} for side in (0, 1)]
    left = ((side, place) for side in (0, 1) for place in range(len(sentences[side])))
    return passages + [alone(sentences, side, place) for side, place in left if place not in taken[side]]
