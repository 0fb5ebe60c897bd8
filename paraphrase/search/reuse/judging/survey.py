"""A first, cheap look at all files: who is like whom, and who else says the same."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from paraphrase.pairs import Floats
from paraphrase.search.retrieval.candidates import CandidateIndex
from paraphrase.search.reuse.judging.cast import PUPILS, REUSE, Cast, Role
from paraphrase.search.reuse.judging.echoes import MANY, NEARLY_THE_SAME, Echoes
from paraphrase.search.reuse.judging.file_pairs import FilePairs
from paraphrase.search.reuse.judging.judges import ColumnJudge, Columns
from paraphrase.search.reuse.judging.rings import copying_voices, ring_voices
from paraphrase.search.reuse.judging.word_order import WordOrder
from paraphrase.search.reuse.matching.neighbours import neighbours
from paraphrase.search.reuse.matching.sentence_table import Links
from paraphrase.search.reuse.matching.shared_words import Wording
from paraphrase.text.ragged import Ids

_SURE_RING = 1.0  # Log-odds.
# Sources copy one another, so that a second one with the same words excuses nobody.
_CLOSEST_RIVAL_OUTSIDE = 0.5


class Survey:
    """Links by likeness from the checked sentences: `among` pupils, and `outward` to outside sources."""

    def __init__(self, cast: Cast, index: CandidateIndex, wording: Wording) -> None:
        self.cast, self.index, self.wording = cast, index, wording
        table = cast.table
        self.among, self.outward = self._links(*PUPILS), self._links("outside")
        self.copying = copying_voices(cast, self.among)
        self.outside_echoes = Echoes(table, self.outward, cast.writer)
        self.likeness_outside = self.outside_echoes.likeness(0)
        of_many = Echoes(table, self.among, self.copying).likeness(MANY - 1)
        is_own = cast.is_open & (cast.kind == REUSE)
        is_explained = np.maximum(of_many, self.likeness_outside) >= NEARLY_THE_SAME
        vectors = wording.meanings[:-1].astype(np.float32) if index.vectors is None else index.vectors
        self.pupil_pairs = FilePairs(table, wording, vectors, self.among, is_own & ~is_explained)
        self.outside_pairs = FilePairs(table, wording, vectors, self.outward, is_own)
        self.pupil_likeness = self.pupil_pairs.likeness()

    def _links(self, *roles: Role) -> Links:
        cast, table = self.cast, self.cast.table
        links = neighbours(self.index, table, cast.positions("checked"), cast.positions(*roles))
        return links.where(cast.writer[table.file[links.ours]] != cast.writer[table.file[links.theirs]])


class PairEvidence(NamedTuple):
    """A row for each pair of a checked file and a source. `pairs` are their codes, in rising order."""

    pairs: Ids
    columns: Columns

    def where(self, keep: NDArray[np.bool_]) -> "PairEvidence":
        return PairEvidence(self.pairs[keep], {name: values[keep] for name, values in self.columns.items()})


class Background:
    """What the others say, once the rings are known."""

    def __init__(self, survey: Survey, ring_judge: ColumnJudge) -> None:
        self.survey, pairs = survey, survey.pupil_pairs
        self._ring_judge, self._one_essay = ring_judge, ring_judge.log_odds(survey.pupil_likeness)
        alike = Links(pairs.ours, pairs.theirs, self._one_essay)
        voice = ring_voices(survey.copying, alike.where(alike.score >= _SURE_RING))
        self.echoes = Echoes(survey.cast.table, survey.among, voice)

    def rivals(self, links: Links) -> Floats:
        """A classmate's rivals are the other pupils and any outside source; an outside source's, its like."""
        among = np.maximum(self.echoes.rivals(links), self.survey.likeness_outside[links.ours])
        outside = self.survey.outside_echoes.rivals(links).clip(max=_CLOSEST_RIVAL_OUTSIDE)
        return np.where(self.survey.cast.is_outside(links.theirs), outside, among)

    def evidence(self) -> PairEvidence:
        survey, cast = self.survey, self.survey.cast
        is_pupil, is_outside = np.isin(cast.role, PUPILS), cast.role == "outside"
        among, outward = survey.pupil_pairs, survey.outside_pairs
        first = among.exclusiveness(
            survey.pupil_likeness,
            self.rivals(among.matches),
            _voices(self.echoes.voice, np.flatnonzero(is_pupil)),
            is_outside,
        )
        pairs, columns = among.codes, first
        first["one_essay"] = self._one_essay
        if len(outward):
            second = outward.exclusiveness(
                outward.likeness(),
                self.rivals(outward.matches),
                _voices(cast.writer, np.flatnonzero(is_outside)),
                np.zeros_like(is_outside),
            )
            second["one_essay"] = self._ring_judge.log_odds(second)
            pairs = np.concatenate([pairs, outward.codes])
            columns = {name: np.concatenate([first[name], second[name]]) for name in first}
        theirs = pairs & 0xFFFFFFFF
        columns["outside"] = is_outside[theirs].astype(float)
        rows = np.argsort(pairs)
        rows = rows[cast.is_source[theirs[rows]]]
        return PairEvidence(pairs[rows], {name: values[rows] for name, values in columns.items()})

    def with_word_order(self, evidence: PairEvidence) -> PairEvidence:
        """Slower, so it is for a few pairs of each file."""
        survey, cast = self.survey, self.survey.cast
        is_outside, columns = evidence.columns["outside"] > 0, dict(evidence.columns)
        for pairs, roles, rows in (
            (survey.pupil_pairs, PUPILS, ~is_outside),
            (survey.outside_pairs, ("checked", "outside"), is_outside),
        ):
            voices = _voices(self.echoes.voice, np.flatnonzero(np.isin(cast.role, roles)))
            users = (voices @ survey.wording.vocabularies).sign().sum(axis=0)
            order = WordOrder(cast.table, survey.wording, pairs.is_counted, users)
            for name, values in order.columns(pairs.anchors(evidence.pairs[rows])).items():
                columns.setdefault(name, np.zeros(len(rows)))[rows] = values
        return PairEvidence(evidence.pairs, columns)


def _voices(voice: Ids, files: Ids) -> csr_array:
    distinct, rows = np.unique(voice[files], return_inverse=True)
    return csr_array((np.ones(len(files)), (rows, files)), (len(distinct), len(voice)))
