"""Long texts, judged a few sentences at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from paraphrase.features.words.lexical.reading import in_one_language, read
from paraphrase.pairs import Floats, Pair
from paraphrase.text.sentences import punctuated_spans

_SHORTEST_SENTENCE = 25
_SHARED_FOR_A_LINK = 0.5
_WEIGHT_OF_WEAKEST = 0.75
_CELLS_AT_ONCE = 1 << 18


def combined(probabilities: Floats, passages: list[Pair]) -> float:
    """One passage that differs decides the verdict, and the rest keep the score graded."""
    lengths = [len(first) + len(second) for first, second in passages]
    mean = np.average(probabilities, weights=lengths)
    return float(_WEIGHT_OF_WEAKEST * probabilities.min() + (1 - _WEIGHT_OF_WEAKEST) * mean)


def aligned_passages(pair: Pair) -> list[Pair]:
    """Cut both texts into passages that correspond. Every sentence is in exactly one."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    first, second = map(_sentences, pair)
    if len(first) == 1 or len(second) == 1:
        return [pair]
    glossed = in_one_language(pair) != pair
    vectors = _word_vectors([_glossed(text) if glossed else text for text in first + second])
    links = _links(vectors, len(first))
    count = len(first) + len(second)
    groups = connected_components(
        coo_array((np.ones(len(links)), np.transpose(links)), (count, count)), False
    )[1]
    passages: defaultdict[int, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for place, sentence in enumerate(first + second):
        passages[groups[place]][place >= len(first)].append(sentence)
    return [(" ".join(left), " ".join(right)) for left, right in passages.values()]


def _glossed(sentence: str) -> str:
    return in_one_language((sentence, ""))[0]


def _sentences(text: str) -> list[str]:
    starts = [0]
    for start, _ in punctuated_spans(text):
        if start - starts[-1] >= _SHORTEST_SENTENCE:
            starts.append(start)
    return [text[start:stop].strip() for start, stop in zip(starts, [*starts[1:], None], strict=True)]


def _word_vectors(sentences: list[str]) -> Any:
    """A sparse row of weighted lemmas for each sentence."""
    from scipy.sparse import csr_array

    contents = [read(sentence).content for sentence in sentences]
    # Words that run through the whole text say little of where a sentence belongs.
    spread = Counter(lemma for content in contents for lemma in content)
    numbers = {lemma: number for number, lemma in enumerate(spread)}
    cells = [(row, numbers[lemma]) for row, content in enumerate(contents) for lemma in content]
    weights = [spread[lemma] ** -0.25 for content in contents for lemma in content]
    places = np.array(cells, int).reshape(-1, 2).T
    return csr_array((weights, (places[0], places[1])), (len(contents), len(numbers) + 1))


def _best_partners(ours: Any, theirs: Any) -> Iterator[tuple[int, int]]:
    """Each of our sentences with the one of theirs that has most of its words, if that is enough."""
    our_totals, their_totals = (np.maximum((side**2).sum(axis=1), 1e-9) for side in (ours, theirs))
    here, there = np.linspace(0, 1, len(our_totals)), np.linspace(0, 1, len(their_totals))
    step = max(1, _CELLS_AT_ONCE // len(there))
    for start in range(0, len(here), step):
        rows = slice(start, start + step)
        products = (ours[rows] @ theirs.T).toarray()
        shares = products / our_totals[rows, None]
        # Among equals, the sentence that is itself best covered wins, then the nearest.
        merit = shares + 0.3 * (products / their_totals) - 0.05 * np.abs(here[rows, None] - there)
        for row, column in enumerate(merit.argmax(axis=1).tolist()):
            if shares[row, column] >= _SHARED_FOR_A_LINK:
                yield start + row, column


def _links(vectors: Any, first_count: int) -> list[tuple[int, int]]:
    """Links between sentences, numbered through both texts."""
    sides = [range(first_count), range(first_count, vectors.shape[0])]
    links = [
        (ours[row], theirs[column])
        for ours, theirs in (sides, sides[::-1])
        for row, column in _best_partners(
            vectors[ours.start : ours.stop], vectors[theirs.start : theirs.stop]
        )
    ]
    # Sentences left over on both sides were reworded or replaced, so they are paired in order.
    linked = {sentence for link in links for sentence in link}
    fewer, more = sorted(([place for place in side if place not in linked] for side in sides), key=len)
    if fewer:
        return links + [(place, fewer[rank * len(fewer) // len(more)]) for rank, place in enumerate(more)]
    # Those left over on one side only were added, and are read with their neighbour.
    for side_places in sides:
        anchor = next(place for place in side_places if place in linked)
        for place in side_places:
            links += [] if place in linked else [(place, anchor)]
            anchor = place if place in linked else anchor
    return links
