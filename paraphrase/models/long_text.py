"""Long texts, judged a few sentences at a time."""

from collections import Counter, defaultdict

import numpy as np

from paraphrase.features.lexical.reading import in_one_language, read
from paraphrase.pairs import Floats, Pair
from paraphrase.text.sentences import sentence_spans

_SHORTEST_SENTENCE = 25
_SHARED_FOR_A_LINK = 0.5
_WEIGHT_OF_WEAKEST = 0.75


def combined(probabilities: Floats, passages: list[Pair]) -> float:
    """One passage that differs decides the verdict, and the rest keep the score graded."""
    lengths = [len(first) + len(second) for first, second in passages]
    mean = np.average(probabilities, weights=lengths)
    return float(_WEIGHT_OF_WEAKEST * probabilities.min() + (1 - _WEIGHT_OF_WEAKEST) * mean)


def aligned_passages(pair: Pair) -> list[Pair]:
    """Cut both texts into passages that answer each other. Every sentence is in exactly one."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    first, second = map(_sentences, pair)
    if len(first) == 1 or len(second) == 1:
        return [pair]
    glossed = in_one_language(pair) != pair
    shared = _shared_words(
        *([_glossed(text) if glossed else text for text in side] for side in (first, second))
    )
    links = _links(shared)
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
    for start, _ in sentence_spans(text):
        if start - starts[-1] >= _SHORTEST_SENTENCE:
            starts.append(start)
    return [text[start:stop].strip() for start, stop in zip(starts, [*starts[1:], None], strict=True)]


def _shared_words(first: list[str], second: list[str]) -> tuple[Floats, Floats]:
    """For each sentence of either text, the share of its words that each sentence of the other text has."""
    from scipy.sparse import csr_array

    contents = [read(sentence).content for sentence in first + second]
    # Words that run through the whole text say little of where a sentence belongs.
    spread = Counter(lemma for content in contents for lemma in content)
    numbers = {lemma: number for number, lemma in enumerate(spread)}
    cells = [(row, numbers[lemma]) for row, content in enumerate(contents) for lemma in content]
    weights = [spread[lemma] ** -0.25 for content in contents for lemma in content]
    places = np.array(cells, int).reshape(-1, 2).T
    vectors = csr_array((weights, (places[0], places[1])), (len(contents), len(numbers) + 1))
    products = (vectors[: len(first)] @ vectors[len(first) :].T).toarray()
    totals = np.maximum((vectors**2).sum(axis=1), 1e-9)
    return products / totals[: len(first), None], products.T / totals[len(first) :, None]


def _links(shared: tuple[Floats, Floats]) -> list[tuple[int, int]]:
    """Links between sentences, numbered through both texts."""
    sizes = shared[0].shape
    sides = [range(sizes[0]), range(sizes[0], sum(sizes))]
    links = []
    for side, shares in enumerate(shared):
        here, there = (np.linspace(0, 1, size) for size in shares.shape)
        # Among equals, the sentence that is itself best covered wins, then the nearest.
        merit = shares + 0.3 * shared[1 - side].T - 0.05 * np.abs(here[:, None] - there)
        for row, column in enumerate(merit.argmax(axis=1).tolist()):
            if shares[row, column] >= _SHARED_FOR_A_LINK:
                links.append((sides[side][row], sides[1 - side][column]))
    # Sentences left over on both sides were reworded or replaced, so they answer each other, in order.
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
