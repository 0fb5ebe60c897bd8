"""From links to the matches that stand: reuse by the passage judge, and quotations and references apart."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraphrase.search.retrieval.candidates import CandidateIndex
from paraphrase.search.reuse.judging.commonplaces import commonplace_discount
from paraphrase.search.reuse.judging.evidence import diagonal_totals, gather_evidence
from paraphrase.search.reuse.judging.passage_judge import PassageJudge
from paraphrase.search.reuse.judging.runs import SURELY_COPIED, run_numbers, standing_matches
from paraphrase.search.reuse.matching.sentence_table import (
    EMPTY,
    Links,
    SentenceTable,
    codes,
    ranks_within,
    values_at,
)
from paraphrase.search.reuse.matching.shared_words import Wording, shared
from paraphrase.search.reuse.reading.quotations import rests_on_quotation
from paraphrase.text.ragged import Ids

Kind = Literal["reuse", "quotation", "references"]
KINDS: tuple[Kind, ...] = ("reuse", "quotation", "references")
REUSE, QUOTATION, REFERENCES = range(3)

# Entries of a reference list look alike, so they must be nearly the same to match.
_SAME_QUOTATION, _SAME_REFERENCE = 0.8, 0.95
_TRIGRAMS_OF_A_QUOTATION = 4  # A short quotation in a long sentence leaves the pair's probability low.
_PART_OF_A_JOIN = 0.6


class Verdicts(NamedTuple):
    """One match for each sentence and source. It draws on the source's sentences `first` to `last`."""

    matches: Links
    first: Ids
    last: Ids
    kind: Ids
    is_verbatim: NDArray[np.bool_]
    is_translated: NDArray[np.bool_]


class LinkVerdicts:
    """Decides on the links between the sentences of one table."""

    def __init__(
        self,
        table: SentenceTable,
        index: CandidateIndex,
        judge: PassageJudge,
        threshold: float,
        kinds: Ids | None = None,
    ) -> None:
        self.kinds = kinds
        self.table, self.index, self.judge, self.threshold = table, index, judge, threshold
        self.wording = Wording(table, judge.stock_weights)

    def reused(self, links: Links, documents: Sequence[int] = ()) -> Links:
        """The matches that are reuse, with the passage judge's probability. `documents` are the class."""
        evidence = gather_evidence(self.table, self.index, self.wording, links)
        log_odds = self.judge.log_odds(evidence.columns)
        if len(documents) and len(log_odds):
            log_odds -= commonplace_discount(self.table, documents, evidence, log_odds)
        return standing_matches(self.table, self.wording, evidence, log_odds, self.threshold, documents)

    def verdicts(self, links: Links, documents: Sequence[int]) -> Verdicts:
        kinds = (
            link_kinds(self.table, links)
            if self.kinds is None
            else np.maximum(self.kinds[links.ours], self.kinds[links.theirs])
        )
        kinds[self._is_inside_a_long_copy(links, kinds)] = REUSE
        reused = self.reused(links.where(kinds == REUSE), documents)
        least = np.where(kinds == QUOTATION, _SAME_QUOTATION, _SAME_REFERENCE)
        phrases = shared(self.wording.phrases, links.ours, self.wording.phrases, links.theirs)
        is_cited = (kinds == QUOTATION) & (phrases >= _TRIGRAMS_OF_A_QUOTATION)
        apart = links.where((kinds != REUSE) & ((links.probability >= least) | is_cited))
        apart = apart.where(ranks_within(self._by_source(apart), apart.probability) == 0)
        apart = apart.where(~np.isin(self._by_source(apart), self._by_source(reused)))
        is_quotation = kinds[links.find(apart.ours, apart.theirs)] == QUOTATION
        reused += apart.where(is_quotation & self._is_copied_with_surroundings(apart, reused))
        # A sentence has one kind, whatever its sources, so that the shares add up to 1 at most.
        matches = reused + apart.where(~np.isin(apart.ours, reused.ours))
        kind = np.where(
            np.isin(matches.ours, reused.ours), REUSE, kinds[links.find(matches.ours, matches.theirs)]
        )
        kind = np.where(np.isin(matches.ours, matches.ours[kind == REFERENCES]), REFERENCES, kind)
        ours, theirs = matches.ours, matches.theirs
        is_verbatim = self.wording.fingerprint[ours] == self.wording.fingerprint[theirs]
        first, last = (
            theirs + way * (self._is_joined(links, matches, way) & ~is_verbatim) for way in (-1, 1)
        )
        is_translated = self.wording.is_russian[ours] != self.wording.is_russian[theirs]
        return Verdicts(matches, first, last, kind, is_verbatim, is_translated)

    def _is_quoted_there(self, links: Links) -> NDArray[np.bool_]:
        if self.kinds is None:
            return _is_quoted(self.table, links.theirs, links.ours)
        return np.asarray(self.wording.fingerprint[links.ours] == self.wording.fingerprint[links.theirs])

    def _by_source(self, matches: Links, step: int = 0) -> Ids:
        return codes(matches.ours + step, self.table.file[matches.theirs])

    def _is_inside_a_long_copy(self, links: Links, kinds: Ids) -> NDArray[np.bool_]:
        """Quotations that are copied word for word with much unquoted text, as the dialogue of a story is."""
        is_verbatim = self.wording.fingerprint[links.ours] == self.wording.fingerprint[links.theirs]
        unquoted = (kinds == REUSE) * (1 - self.wording.stock[links.ours]) * self.table.length[links.ours]
        found = (kinds == QUOTATION) & (diagonal_totals(links, is_verbatim, unquoted) >= SURELY_COPIED)
        found[found] = self._is_quoted_there(links.where(found))
        return np.asarray(found)

    def _is_copied_with_surroundings(self, apart: Links, reused: Links) -> NDArray[np.bool_]:
        """Quotation marks that came from the source, in the midst of text reused from it, credit nobody."""
        runs, taken = run_numbers(self.table, apart), self._by_source(reused)
        beside = np.array([np.isin(self._by_source(apart, way), taken) for way in (-1, 1)])
        at_edge = np.array([self.table.text[apart.ours + way] == EMPTY for way in (-1, 1)])
        reused_sides, edges = (np.bincount(runs, sides.sum(axis=0))[runs] for sides in (beside, at_edge))
        is_quoted_there = self._is_quoted_there(apart)
        return np.asarray((reused_sides > 0) & (reused_sides + edges == 2) & is_quoted_there)

    def _is_joined(self, links: Links, matches: Links, way: int) -> NDArray[np.bool_]:
        """Whether the sentence also says the source's next one, which no other sentence matches."""
        theirs = matches.theirs + way
        is_free = ~np.isin(
            codes(theirs, self.table.file[matches.ours]), codes(matches.theirs, self.table.file[matches.ours])
        )
        probability = values_at(links.probability, links.find(matches.ours, theirs))
        return np.asarray(is_free & (probability >= _PART_OF_A_JOIN))


def link_kinds(table: SentenceTable, links: Links) -> Ids:
    """What each link would count as, if it stood."""
    is_reference = np.zeros(len(table.file), bool)
    for file in np.unique(table.file[np.concatenate([links.ours, links.theirs])]).tolist():
        is_reference[table.span(file)] = table.files[file].is_reference
    is_listed = is_reference[links.ours] | is_reference[links.theirs]
    return np.select([is_listed, _is_quoted(table, links.ours, links.theirs)], [REFERENCES, QUOTATION], REUSE)


def _is_quoted(table: SentenceTable, positions: Ids, others: Ids) -> NDArray[np.bool_]:
    quotations = {
        int(table.starts[file]) + place: parts
        for file in np.unique(table.file[positions]).tolist()
        for place, parts in table.files[file].quotations.items()
    }
    found = np.isin(positions, list(quotations))
    pairs, places = np.unique(codes(positions, table.text[others])[found], return_inverse=True)
    answers = [
        rests_on_quotation(quotations[pair >> 32], table.texts[pair & 0xFFFFFFFF]) for pair in pairs.tolist()
    ]
    found[found] = np.array(answers, bool)[places]
    return found
