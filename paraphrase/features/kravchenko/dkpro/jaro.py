"""Jaro and Jaro-Winkler similarity of words, as the SecondString library defines them.

It departs from the usual definition, and so from rapidfuzz, in two ways: letters match within half of the
shorter word plus one, not half of the longer less one; and Winkler's bonus has no threshold.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Jaro, Prefix
from rapidfuzz.process import cpdist

from paraphrase.pairs import Floats
from paraphrase.text.ragged import Ids

_WIDTH = 32
# Bit masks of the places where a letter may match: by the letter's own place, then by the window's reach.
_WINDOWS = np.array(
    [
        [(1 << min(place + reach + 1, _WIDTH)) - (1 << max(place - reach, 0)) for reach in range(_WIDTH)]
        for place in range(_WIDTH)
    ],
    np.uint32,
)


class JaroWords:
    """A vocabulary, laid out to compare many pairs of its words at once.

    Words of over 32 letters or outside Latin-1 do not fit the layout, and get the usual Jaro similarity.
    """

    def __init__(self, words: Sequence[str]) -> None:
        self.words = np.array(words, object)
        fitting = [
            word.encode("latin-1") if len(word) <= _WIDTH and max(word) <= "ÿ" else b"" for word in words
        ]
        self.lengths = np.array([len(word) for word in fitting], np.int64)
        self.letters = np.array(fitting, f"S{_WIDTH}").view(np.uint8).reshape(-1, _WIDTH)
        self.places = np.zeros((len(words), 256), np.uint32)
        for place, letters in enumerate(self.letters.T):
            self.places[np.arange(len(words)), letters] |= np.uint32(1 << place)

    def similarity(self, first: Ids, second: Ids) -> tuple[Floats, Floats]:
        """Jaro, then Jaro-Winkler, of each pair of places in the vocabulary."""
        distinct, back = np.unique(first * len(self.words) + second, return_inverse=True)
        first, second = np.divmod(distinct, len(self.words))
        jaro = self._jaro(first, second)
        unfit = np.flatnonzero((self.lengths[first] == 0) | (self.lengths[second] == 0))
        words, others = self.words[first], self.words[second]
        if len(unfit):
            jaro[unfit] = cpdist(words[unfit], others[unfit], scorer=Jaro.similarity, dtype=np.float64)
        prefix = cpdist(words, others, scorer=Prefix.similarity, dtype=np.int64)
        return jaro[back], (jaro + 0.1 * np.minimum(prefix, 4) * (1 - jaro))[back]

    def _jaro(self, first: Ids, second: Ids) -> Floats:
        lengths, other_lengths = self.lengths[first], self.lengths[second]
        reach = np.minimum(lengths, other_lengths) // 2 + 1
        matched, other_matched = np.zeros((2, len(first)), np.uint32)
        active = np.arange(len(first))
        for place in range(lengths.max(initial=0)):
            active = active[lengths[active] > place]
            same = self.places[second[active], self.letters[first[active], place]]
            free = same & _WINDOWS[place][reach[active]] & ~other_matched[active]
            other_matched[active] |= free & -free  # The lowest bit: the earliest letter.
            matched[active[free > 0]] |= np.uint32(1 << place)
        count = np.bitwise_count(matched)
        swapped = self._letters_at(first, matched) != self._letters_at(second, other_matched)
        owners = np.repeat(np.arange(len(first)), count)
        in_order = count - np.bincount(owners[swapped], minlength=len(first)) // 2
        with np.errstate(invalid="ignore"):
            return np.where(count > 0, (count / lengths + count / other_lengths + in_order / count) / 3, 0.0)

    def _letters_at(self, words: Ids, masks: NDArray[np.uint32]) -> NDArray[np.uint8]:
        """The marked letters of all the words, end to end."""
        marked = np.unpackbits(masks.astype("<u4").view(np.uint8), bitorder="little").view(bool)
        return self.letters.take(words, axis=0).ravel().compress(marked)
