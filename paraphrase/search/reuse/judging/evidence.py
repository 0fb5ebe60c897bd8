"""The evidence for each match: its own, and that of the passage around it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paraphrase.pairs import Floats
from paraphrase.search.retrieval.candidates import CandidateIndex
from paraphrase.search.reuse.judging.judges import Columns
from paraphrase.search.reuse.judging.survey import Background, PairEvidence
from paraphrase.search.reuse.matching.sentence_table import (
    EMPTY,
    Links,
    SentenceTable,
    codes,
    highest_within,
    parted,
    ranks_within,
    values_at,
)
from paraphrase.search.reuse.matching.shared_words import Wording, share_in_file, shared, shared_around

# Steps from a link to the next of its chain, in the document and in the source, and the share of the support
# that crosses each. (1, 0) is a sentence that was split, and (1, 2) two that were joined or one left out.
_STEPS = {(1, 1): 1.0, (1, 0): 0.7, (1, 2): 0.85, (1, 3): 0.6, (1, -1): 0.4}
_STEPS |= {(2, 1): 0.6, (2, 2): 0.7, (2, 3): 0.55, (2, 4): 0.4, (3, 3): 0.4}
_CHAIN_REACH, _NEAR_REACH, _WIDER_REACH = 5, 2, 5
_NO_SUPPORT, _FULL_SUPPORT, _LOG_ODDS_TO_COUNT = -5.0, 2.0, 2.5  # A link's log-odds.
_OFF_THE_DIAGONAL = (-4, -2, 2, 4)
# Added to what a share is of, so that a few words never make a large one.
_FEW_FACTS, _FEW_PHRASES = 0.5, 3
_SMALLEST_PROBABILITY = 0.005
_LOG_ODDS_OF_NO_TIE = -10.0


@dataclass(frozen=True)
class MatchEvidence:
    """`matches` has each sentence's best link to each source, and the rest a value for each match.

    `verbatim_run` counts the characters of the unbroken copy that a match is in, less its stock sentences.
    """

    matches: Links
    columns: Columns
    is_verbatim: NDArray[np.bool_]
    verbatim_run: Floats


def gather_evidence(background: Background, pairs: PairEvidence, ties: Links, links: Links) -> MatchEvidence:
    """`ties` are the `pairs` of files with their log-odds, and `links` have probabilities."""
    survey = background.survey
    table, index, wording = survey.cast.table, survey.index, survey.wording
    ours, theirs = links.ours, links.theirs
    probability = links.score.clip(_SMALLEST_PROBABILITY, 1 - _SMALLEST_PROBABILITY)
    log_odds = np.log(probability / (1 - probability))
    weight = wording.weight[ours]
    support = weight * ((log_odds - _NO_SUPPORT) / (_FULL_SUPPORT - _NO_SUPPORT)).clip(0, 1)
    # Weak links say much if each is the best that its two sentences have, and they still come in order.
    each_way = table.by_source(links), codes(theirs, table.file[ours])
    dominance = probability / np.sqrt(np.prod([highest_within(way, probability) for way in each_way], axis=0))
    order = weight * dominance * ((log_odds - _NO_SUPPORT) / _LOG_ODDS_TO_COUNT).clip(0, 1)
    facts = shared(wording.facts, ours, wording.facts, theirs)
    before, after = (_chain(links, np.array([order, support, facts]), way) for way in (-1, 1))
    is_verbatim = wording.is_verbatim(links)
    copied = diagonal_totals(links, is_verbatim, weight * table.length[ours])

    merit = log_odds + (before + after)[0] + is_verbatim + np.log1p(copied)
    best = ranks_within(table.by_source(links), merit) == 0
    matches, nearby = links.where(best), _Nearby(table, links.where(best), _NEAR_REACH)
    ours, theirs, before, after = matches.ours, matches.theirs, before[:, best], after[:, best]
    chain_order, chain_support, chain_facts = before + after
    information = wording.information[ours]
    likeness = index.likeness(table.text[ours], table.text[theirs])
    contrast = likeness - _likeness_of_the_topic(table, index, matches)
    lead = likeness - background.rivals(matches)[0]
    pair = ties.find(table.file[ours], table.file[theirs])
    covered = shared(wording.lemmas, ours, wording.presence, theirs, reach=1) / np.maximum(information, 1e-9)
    in_source = share_in_file(wording, ours, table.file[theirs])
    columns = {
        "tie": np.append(ties.score, _LOG_ODDS_OF_NO_TIE)[pair],
        # Where a whole essay follows another, a weak match is part of that.
        **{
            f"file_{name}": values_at(pairs.columns[name], pair) for name in ("closest", "chain", "one_essay")
        },
        "outside": survey.cast.is_outside(theirs).astype(float),
        "our_size": np.log1p(table.file_lengths[table.file[ours]]),
        "russian": wording.is_russian[ours].astype(float),
        "pair_log_odds": log_odds[best],
        "likeness": likeness,
        "lead": lead,
        "dominance": dominance[best],
        "contrast": contrast,
        "words_covered": covered,
        "words_in_source": in_source,
        "words_elsewhere": (in_source - covered).clip(0),
        "shared_facts": np.sqrt(facts[best]),
        "shared_phrases": np.log1p(shared(wording.phrases, ours, wording.phrases, theirs)),
        **_around(wording, matches),
        "information": np.sqrt(information),
        "words": np.log1p(wording.words[ours]),
        "stock": wording.stock[ours],
        "translated": (wording.is_russian[ours] != wording.is_russian[theirs]).astype(float),
        "chain_order": chain_order,
        "weaker_side_order": np.minimum(before[0], after[0]),
        "chain_support": chain_support,
        "chain_facts": np.sqrt(chain_facts),
        "adjacent_support": sum(values_at(support, links.shifted(way, way))[best] for way in (-1, 1)),
        # A weak match among close ones is the writer's own sentence; among weak ones it is like the rest.
        "support_below_nearby": (nearby.mean(support[best]) - support[best]).clip(0),
        "contrast_below_nearby": (nearby.mean(contrast) - contrast).clip(0),
        "in_source_below_nearby": (nearby.mean(in_source) - in_source).clip(0),
        # A summary draws on the same source sentence after sentence, but from places far apart.
        "nearby_support": nearby.mean(support[best]),
        "nearby_facts": nearby.mean(np.sqrt(facts[best])),
        "nearby_in_source": nearby.mean(in_source),
        "nearby_lead": nearby.mean(lead),
        "nearby_contrast": nearby.mean(contrast),
        "wider_support": _Nearby(table, matches, _WIDER_REACH).mean((weight * probability)[best]),
    }
    return MatchEvidence(matches, columns, is_verbatim[best], copied[best])


def _around(wording: Wording, matches: Links) -> Columns:
    """What three sentences share with three: a copy that was garbled or cut anew has no sentence's bounds."""
    facts, collocations, phrases = (
        shared_around(terms, matches) for terms in (wording.facts, wording.collocations, wording.phrases)
    )
    covered = shared(wording.lemmas, matches.theirs, wording.presence, matches.ours, reach=1)
    return {
        "facts_around": np.sqrt(facts[0]),
        "share_of_facts_around": facts[0] / (facts[1] + _FEW_FACTS),
        "collocations_around": np.log1p(collocations[0]),
        "phrases_around": np.log1p(phrases[0]),
        "share_of_phrases_around": phrases[0] / (phrases[1] + _FEW_PHRASES),
        "their_words_covered": covered / np.maximum(wording.information[matches.theirs], 1e-9),
    }


def _chain(links: Links, gains: Floats, way: int) -> Floats:
    """Sums each row of gains along the chain of links that leads one way and is best by the first row."""
    steps = [
        (links.shifted(way * step, way * source_step), kept) for (step, source_step), kept in _STEPS.items()
    ]
    totals = np.zeros_like(gains)
    for _ in range(_CHAIN_REACH):
        onward = gains + totals
        for neighbours, kept in steps:
            better = np.flatnonzero(kept * values_at(onward[0], neighbours) > totals[0])
            totals[:, better] = kept * onward[:, neighbours[better]]
    return totals


def diagonal_totals(links: Links, is_member: NDArray[np.bool_], values: Floats) -> Floats:
    """For each member, the sum of the values along its unbroken diagonal of members. Others get 0."""
    members = np.flatnonzero(is_member)
    diagonals = (links.theirs - links.ours)[members]
    order = np.lexsort((links.ours[members], diagonals))
    members, diagonals = members[order], diagonals[order]
    runs = np.cumsum((np.diff(links.ours[members], prepend=0) != 1) | (np.diff(diagonals, prepend=0) != 0))
    totals = np.zeros(len(links))
    totals[members] = np.bincount(runs, values[members])[runs]
    return totals


def _likeness_of_the_topic(table: SentenceTable, index: CandidateIndex, matches: Links) -> Floats:
    """How like each other the two texts are around a match, off its diagonal."""
    total, count = np.zeros(len(matches)), np.zeros(len(matches))
    for step in _OFF_THE_DIAGONAL:
        for ours, theirs in (matches.ours + step, matches.theirs), (matches.ours, matches.theirs + step):
            exists = (table.text[ours] != EMPTY) & (table.text[theirs] != EMPTY)
            pairs = codes(table.text[ours[exists]], table.text[theirs[exists]])
            distinct, places = np.unique(pairs, return_inverse=True)
            total[exists] += index.likeness(*parted(distinct))[places]
            count += exists
    return np.asarray(total / np.maximum(count, 1))


class _Nearby:
    """The matches that a sentence's neighbours have in the same source."""

    def __init__(self, table: SentenceTable, matches: Links, reach: int) -> None:
        sources = table.file[matches.theirs]
        by_source = Links(matches.ours, sources, matches.score)
        self._neighbours = {step: by_source.shifted(step, 0) for step in range(-reach, reach + 1) if step}
        self._sentences = np.maximum(
            sum(table.text[matches.ours + step] != EMPTY for step in self._neighbours), reach
        )

    def mean(self, values: Floats) -> Floats:
        return np.asarray(
            sum(values_at(values, neighbours) for neighbours in self._neighbours.values()) / self._sentences
        )
