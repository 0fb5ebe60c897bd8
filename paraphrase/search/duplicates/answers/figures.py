"""Answers that are about one figure, such as error 404 or form 1099. To an encoder, all figures are alike."""

import re
from collections.abc import Sequence

SAME, OTHER = 1, -1
_FIGURE = re.compile(r"\d+")


def figures_in(text: str) -> set[str]:
    return set(_FIGURE.findall(text))


def agreement(asked: set[str], wordings: Sequence[str]) -> int:
    """Whether the `asked` figures are the `SAME` as the answer's or `OTHER` ones; 0 if they tell nothing.

    An answer is about a figure that at least half of its wordings have, and that no wording replaces.

    >>> [agreement(asked, ["error 404", "a page is missing"]) for asked in ({"404", "2"}, {"500"}, set())]
    [1, -1, 0]
    >>> agreement({"7"}, ["where is order 15", "track order 81"])
    0
    """
    held = list(filter(None, map(figures_in, wordings)))
    if 2 * len(held) < len(wordings) or not (own := set.intersection(*held)):
        return 0
    return SAME if own <= asked else OTHER if asked - set.union(*held) else 0
