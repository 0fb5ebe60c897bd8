"""Links between sentences: the retrieved pairs that the pair model finds plausible, and their neighbours."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Protocol

import numpy as np

from paraphrase.errors import warn
from paraphrase.pairs import Floats
from paraphrase.search.retrieval.candidates import CandidateIndex
from paraphrase.search.reuse.matching.candidates import candidate_texts
from paraphrase.search.reuse.matching.sentence_table import EMPTY, Links, SentenceTable, codes, ranks_within
from paraphrase.text.ragged import Ids

MOST_SOURCES = 100
_CHARACTERS_WORTH_A_WARNING = 45
_COPIES_TRIED = 3
# A sentence's first few candidates are always judged, and the others only if they are much like it.
_JUDGED_CANDIDATES, _JUDGED_NEIGHBOURS = 4, 2
_LEAST_LIKENESS, _HIGH_LIKENESS, _LEAST_LIKENESS_NEARBY = 0.15, 0.5, 0.06
# Probabilities: to keep a link, to look at its neighbours, to look past one, and to look no further.
_TO_KEEP, _TO_GROW, _TO_SKIP, _SETTLED = 0.005, 0.08, 0.3, 0.98
_SOURCE_REACH = 3
_ROUNDS = 5

Places = dict[int, dict[int, list[int]]]


class PairScorer(Protocol):
    index: CandidateIndex

    def probabilities(self, firsts: Ids, seconds: Ids) -> Floats: ...


def link_sentences(scorer: PairScorer, table: SentenceTable, asked: Ids, offered: Ids) -> Links:
    """Links from the positions `asked` to the positions `offered` in other files."""
    links = newest = _retrieved(scorer, table, _places(table, asked), _places(table, offered))
    is_asked = np.isin(np.arange(len(table.text)), asked)
    for _ in range(_ROUNDS):
        ours, theirs = _neighbours(table, newest, links)
        is_open = is_asked[ours] & (table.text[theirs] != EMPTY)
        newest = _judged(scorer, table, ours[is_open], theirs[is_open])
        links += newest
    return links.where(links.probability >= _TO_KEEP)


def _retrieved(scorer: PairScorer, table: SentenceTable, asked: Places, offered: Places) -> Links:
    ours: list[int] = []
    theirs: list[int] = []
    probabilities: list[float] = []
    is_capped = False
    for text, partners in _partners(scorer, asked, offered).items():
        for document, sentences in asked[text].items():
            sources: set[int] = set()
            for partner, probability in partners:
                for source, places in offered[partner].items():
                    if len(sources) == MOST_SOURCES and source not in sources and source != document:
                        is_long = len(table.texts[text]) >= _CHARACTERS_WORTH_A_WARNING
                        is_capped |= is_long and probability >= _SETTLED
                        break
                    if source != document:
                        sources.add(source)
                        for sentence, place in _paired(sentences, places):
                            ours.append(sentence)
                            theirs.append(place)
                            probabilities.append(probability)
    if is_capped:
        warn(
            f"some sentences occur in over {MOST_SOURCES} files, and only that many are shown; "
            "--ignore leaves shared text out"
        )
    return Links.sorted(np.array(ours, np.int64), np.array(theirs, np.int64), np.array(probabilities))


def _partners(scorer: PairScorer, asked: Places, offered: Places) -> dict[int, list[tuple[int, float]]]:
    """For each text, its plausible partners with their probabilities. An exact copy comes first."""
    partners = {text: [(text, 1.0)] if text in offered else [] for text in asked}
    if not asked or not offered:
        return partners
    found = candidate_texts(scorer.index, np.fromiter(asked, np.int64), np.fromiter(offered, np.int64))
    found = found.where(found.likeness >= _LEAST_LIKENESS)
    in_another_file = [
        len(offered[partner]) > 1 or offered[partner].keys() != asked[text].keys()
        for text, partner in zip(found.queries.tolist(), found.partners.tolist(), strict=True)
    ]
    found = found.where(np.array(in_another_file, bool))
    found = found.where((found.ranks < _JUDGED_CANDIDATES) | (found.likeness >= _HIGH_LIKENESS))
    scores = scorer.probabilities(found.queries, found.partners).tolist()
    for text, partner, score in zip(found.queries.tolist(), found.partners.tolist(), scores, strict=True):
        if score >= _TO_KEEP:
            partners[text].append((partner, score))
    return partners


def _paired(sentences: list[int], places: list[int]) -> Iterator[tuple[int, int]]:
    """The n-th copy of a repeated sentence meets only the source's n-th, and the copies beside that."""
    for count, sentence in enumerate(sentences):
        first = max(min(count - 1, len(places) - _COPIES_TRIED), 0)
        yield from ((sentence, place) for place in places[first : first + _COPIES_TRIED])


def _places(table: SentenceTable, positions: Ids) -> Places:
    """For each text, its positions in each file."""
    places: defaultdict[int, dict[int, list[int]]] = defaultdict(dict)
    columns = positions.tolist(), table.text[positions].tolist(), table.file[positions].tolist()
    for position, text, file in zip(*columns, strict=True):
        places[text].setdefault(file, []).append(position)
    return places


def _neighbours(table: SentenceTable, newest: Links, known: Links) -> tuple[Ids, Ids]:
    """The pairs around the newest links that are not yet judged, unless the sentence has a sure partner."""
    sure = known.where(known.probability >= _SETTLED)
    ours_settled = Links.sorted(sure.ours, table.file[sure.theirs], sure.probability)
    theirs_settled = Links.sorted(sure.theirs, table.file[sure.ours], sure.probability)
    found = [np.zeros(0, np.int64)]
    for step, source_step in product(range(-2, 3), range(-_SOURCE_REACH, _SOURCE_REACH + 1)):
        is_near = abs(step) < 2 and abs(source_step) < _SOURCE_REACH
        around = newest.where(newest.probability >= (_TO_GROW if is_near else _TO_SKIP))
        ours, theirs = around.ours + step, around.theirs + source_step
        is_open = ours_settled.find(ours, table.file[around.theirs]) == EMPTY
        if step == 0 and abs(source_step) == 1:  # The sentence may join two of the source's.
            is_open |= theirs_settled.find(theirs, table.file[around.ours]) == EMPTY
        is_open &= (table.text[ours] != EMPTY) & (known.find(ours, theirs) == EMPTY)
        found.append(codes(ours[is_open], theirs[is_open]))
    distinct = np.unique(np.concatenate(found))
    return distinct >> 32, distinct & 0xFFFFFFFF


def _judged(scorer: PairScorer, table: SentenceTable, ours: Ids, theirs: Ids) -> Links:
    """Judges each sentence's likeliest new partners in each source."""
    likeness = scorer.index.likeness(table.text[ours], table.text[theirs])
    ranks = ranks_within(codes(ours, table.file[theirs]), likeness)
    keep = (ranks < _JUDGED_NEIGHBOURS) & (likeness >= _LEAST_LIKENESS_NEARBY)
    ours, theirs = ours[keep], theirs[keep]
    return Links(ours, theirs, scorer.probabilities(table.text[ours], table.text[theirs]))
