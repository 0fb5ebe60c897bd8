"""The share of acronyms in ParaPhraser that the built-in list spells out."""

import re
from collections import Counter

from paraphrase.pairs import Pair
from paraphrase.text.knowledge.acronyms import expand_acronyms
from training.data import corpora

# Any word with two capitals, perhaps with a case ending: США, МИДа, СПбГУ. Brands such as ЦСКА count too.
_ACRONYM = re.compile(r"\b[А-ЯЁ][А-ЯЁа-яё]*[А-ЯЁ][а-яё]{0,3}\b")


def coverage(pairs: list[Pair]) -> tuple[int, int]:
    """How many occurrences are expanded, and how many there are."""
    found = Counter(word for pair in pairs for text in pair for word in _ACRONYM.findall(text))
    return sum(count for word, count in found.items() if expand_acronyms(word) != word), found.total()


def main() -> None:
    train = corpora.paraphraser("train") + corpora.paraphraser("dev")
    for name, corpus in (("train", train), ("test", corpora.paraphraser("test"))):
        expanded, total = coverage(corpus.pairs)
        print(f"{name}\t{expanded} of {total}\t{expanded / total:.1%}")


if __name__ == "__main__":
    main()
