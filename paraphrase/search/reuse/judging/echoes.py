"""How closely the other writers come to saying each sentence."""

import numpy as np

from paraphrase.pairs import Floats
from paraphrase.search.reuse.matching.sentence_table import EMPTY, Links, SentenceTable, codes, ranks_within
from paraphrase.text.ragged import Ids

MANY = 3  # Other voices that must say a thing for it to be common.
NEARLY_THE_SAME = 0.85  # A likeness.


class Echoes:
    """`links` has each sentence's closest partner in each other voice, and `rank` their order by likeness.

    `voice` has a number for each file. A ring of writers who share one essay has one voice.
    """

    def __init__(self, table: SentenceTable, neighbours: Links, voice: Ids) -> None:
        self.voice, self._voice_at = voice, voice[table.file]
        links = neighbours.where(self._voice_at[neighbours.ours] != self._voice_at[neighbours.theirs])
        self.links = links.best(codes(links.ours, self._voice_at[links.theirs]))
        self.rank = ranks_within(self.links.ours, self.links.score)

    def likeness(self, rank: int) -> Floats:
        """By position, that of the voice of this rank, from 0. It is 0 where there are fewer voices."""
        return self._at(rank)[0]

    def rivals(self, links: Links) -> Floats:
        """Two rows: for each link, the likeness of the closest and of the next voice that is not its own."""
        likeness, voices = zip(*map(self._at, range(3)), strict=True)
        levels = np.array(likeness)[:, links.ours]
        is_passed = np.cumsum(np.array(voices[:2])[:, links.ours] == self._voice_at[links.theirs], axis=0)
        return np.where(is_passed, levels[1:], levels[:2])

    def _at(self, rank: int) -> tuple[Floats, Ids]:
        links = self.links.where(self.rank == rank)
        likeness, voices = np.zeros(len(self._voice_at)), np.full_like(self._voice_at, EMPTY)
        likeness[links.ours], voices[links.ours] = links.score, self._voice_at[links.theirs]
        return likeness, voices
