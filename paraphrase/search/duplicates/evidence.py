"""The signals that the deleting rule weighs for a pair: of its two texts, and of the set around them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array

from paraphrase.features.words.lexical import Lexical
from paraphrase.models.scoring.judge import in_fixed_order
from paraphrase.pairs import Floats, Pair
from paraphrase.search.duplicates.row_scores import RowScores
from paraphrase.search.retrieval.candidates import Candidates, EncodedTexts
from paraphrase.search.retrieval.ngrams import overlaps
from paraphrase.text.preparation import prepared
from paraphrase.text.ragged import Ids
from paraphrase.text.tokens import words

# Each signal, and whether the chance of a duplicate may only rise (1) or only fall (-1) with it.
SIGNALS = {
    **{"probability": 1, "cosine": 1, "shared_neighbours": 1, "shared_matches": 1, "fewest_matches": 0},
    **{"soft_overlap": 1, "unrelated_share": -1, "replaced_word": -1, "swapped_word": -1, "words": 0},
    "russian_texts": 0,
}
LEAST_WEIGHED = 0.2
_PAIRS_AT_ONCE = 2_000


class Evidence(NamedTuple):
    """A row of `SIGNALS` for each of some judged pairs, which are at `places`."""

    places: Ids
    table: Floats


def evidence_of(scores: RowScores, nearest: Candidates) -> Iterator[Evidence]:
    """For each column of texts. Where two cells have the very same words, the model is left to decide."""
    firsts, seconds, probability = scores.judged()
    places = np.flatnonzero(probability >= LEAST_WEIGHED)
    firsts, seconds, count = firsts[places], seconds[places], len(scores.index.texts)
    of_the_set = _signals_of_the_set(count, nearest, firsts, seconds, probability[places])
    columns = [(column.scores, column.cells) for column in scores.columns] or [(scores, np.arange(count))]
    for column, cells in columns:
        texts = column.index.texts
        wordings: dict[tuple[str, ...], int] = {}
        wording = np.array([wordings.setdefault(tuple(words(text.lower())), len(wordings)) for text in texts])
        differing = np.flatnonzero(wording[cells[firsts]] != wording[cells[seconds]])
        for start in range(0, len(differing), _PAIRS_AT_ONCE):
            part = differing[start : start + _PAIRS_AT_ONCE]
            ours, theirs = cells[firsts[part]], cells[seconds[part]]
            signals = {name: values[part] for name, values in of_the_set.items()}
            signals |= _signals_of_words(
                [(texts[one], texts[other]) for one, other in zip(ours, theirs, strict=True)]
            )
            signals |= {
                "probability": column.probabilities(ours, theirs),
                "cosine": _cosines(column.index, ours, theirs),
            }
            yield Evidence(places[part], np.column_stack([signals[name] for name in SIGNALS]))


def _cosines(index: EncodedTexts, firsts: Ids, seconds: Ids) -> Floats:
    if index.vectors is None:
        return np.zeros(len(firsts))
    return np.asarray((index.vectors[firsts] * index.vectors[seconds]).sum(axis=1), float).round(5)


def _signals_of_the_set(
    count: int, nearest: Candidates, firsts: Ids, seconds: Ids, probability: Floats
) -> dict[str, Floats]:
    """How far two rows have the same neighbours, and those of theirs; and the same accepted matches."""
    itself, is_accepted = eye_array(count, format="csr"), probability >= 0.5
    neighbours = _unit_rows(csr_array((nearest.likeness**2, nearest[:2]), (count, count)) + itself)
    matches = csr_array(
        (probability[is_accepted], (firsts[is_accepted], seconds[is_accepted])), (count, count)
    )
    matches = matches + matches.T + itself
    totals = matches.sum(axis=1)
    return {
        "shared_neighbours": overlaps(_unit_rows(neighbours @ neighbours), firsts, seconds),
        "shared_matches": overlaps(_unit_rows(matches), firsts, seconds),
        "fewest_matches": np.minimum(totals[firsts], totals[seconds]) - is_accepted * probability,
    }


def _unit_rows(matrix: csr_array) -> csr_array:
    return csr_array(matrix.multiply(1 / np.sqrt(matrix.power(2).sum(axis=1))[:, None]))


def _signals_of_words(pairs: list[Pair]) -> dict[str, Floats]:
    """A replaced word is unlike any of the other text's. It counts as swapped if little else changed."""
    table = Lexical().score([in_fixed_order(prepared(pair)) for pair in pairs])
    lexical = dict(zip(Lexical.columns, table.T, strict=True))
    replaced = np.minimum(lexical["least_related_1"], lexical["least_related_2"])
    return {
        "soft_overlap": lexical["soft_overlap"],
        "unrelated_share": np.maximum(lexical["unrelated_share_1"], lexical["unrelated_share_2"]),
        "replaced_word": replaced,
        "swapped_word": (replaced > 0) * lexical["lemma_overlap"],
        "words": lexical["words_1"] + lexical["words_2"],
        "russian_texts": lexical["russian_texts"],
    }
