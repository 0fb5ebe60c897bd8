"""Corrects corpus labels where a changed figure or polarity is the only difference between two texts."""

import re
from collections import Counter

import numpy as np

from paraphrase.pairs import Grade, Pair
from paraphrase.text.knowledge.stopwords import NEGATIONS
from paraphrase.text.tokens import words
from training.data.corpora import Corpus


def differs_only_in_a_fact(pair: Pair) -> bool:
    first, second = (Counter(re.sub(r"[.,]", "", word) for word in words(text.lower())) for text in pair)
    sides = [list((first - second).elements()), list((second - first).elements())]
    rest = sides[0] + sides[1]
    if all(sides) and all(word.isdigit() for word in rest):
        return "".join(sides[0]) != "".join(sides[1])
    return len(rest) == 1 and rest[0] in NEGATIONS


def with_facts_counted(corpus: Corpus) -> Corpus:
    changed = [differs_only_in_a_fact(pair) for pair in corpus.pairs]
    return Corpus(corpus.pairs, np.where(changed, Grade.NON_PARAPHRASE, corpus.grades))
