"""Matching of dependencies (Lintean and Rus, 2010), on spaCy's parse."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from paraphrase.features.kravchenko.semilar.matching import greedy_total
from paraphrase.features.kravchenko.word_grids import share, word_grids
from paraphrase.pairs import Floats, Pair
from paraphrase.progress import progress_bar
from paraphrase.text.knowledge.stopwords import STOP_WORDS
from paraphrase.text.knowledge.wordnet.similarity import lesk_tanimoto
from paraphrase.text.ragged import Ids
from paraphrase.text.terms import term

_MODEL = "en_core_web_sm"
INSTALL = f'pip install ".[parse]" in a clone of paraphrase, then python -m spacy download {_MODEL}'
# The parser's memory grows with its input, so a long text is parsed in pieces.
_TOKENS_AT_ONCE = 1_000
_THRESHOLD = 0.1

Dependency = tuple[int, str, str]  # Relation, head, modifier.


def parser_is_installed() -> bool:
    return all(find_spec(module) for module in ("spacy", _MODEL))


@cache
def _parser() -> Any:
    import spacy

    return spacy.load(_MODEL, exclude=["tagger", "attribute_ruler", "lemmatizer", "ner", "senter"])


def _dependencies(text: str) -> list[Dependency]:
    """Those whose modifier is a content word. The root counts as its own modifier."""
    from spacy.tokens import Doc

    parser, found = _parser(), []
    tokens = [token.text for token in parser.make_doc(text)]
    for start in range(0, len(tokens), _TOKENS_AT_ONCE):
        # One text a call: in a batch, rounding could make a parse depend on its neighbours.
        for token in parser(Doc(parser.vocab, tokens[start : start + _TOKENS_AT_ONCE])):
            if not token.is_punct and term(token.text) not in STOP_WORDS:
                # "Mayor of Moscow" links mayor and Moscow.
                head = token.head.head if token.dep_ == "pobj" else token.head
                found.append((token.dep, term(head.text), term(token.text)))
    return list(dict.fromkeys(found))


def _words(dependencies: list[Dependency]) -> list[str]:
    return list(dict.fromkeys(word for _, *words in dependencies for word in words))


def _numbered(dependencies: list[Dependency], words: Sequence[str]) -> Ids:
    places = {word: place for place, word in enumerate(words)}
    rows = [(relation % 2**63, places[head], places[modifier]) for relation, head, modifier in dependencies]
    return np.array(rows, np.int64).reshape(-1, 3)


def _match(first: Ids, second: Ids, similarity: Floats) -> float:
    relations, heads, modifiers = second.T.copy()
    rows = (
        (similarity[head][heads] + similarity[modifier][modifiers]) / 2 * (relations == relation)
        for relation, head, modifier in first.tolist()
    )
    return share(2 * greedy_total(rows, len(second), _THRESHOLD), len(first) + len(second))


def dependency_similarity(pairs: Sequence[Pair]) -> list[float]:
    """Dependencies of one kind pair up greedily, by the Lesk-Tanimoto likeness of heads and of modifiers."""
    texts = dict.fromkeys(text for pair in pairs for text in pair)
    parsed = {text: _dependencies(text) for text in progress_bar("parsing", texts, unit="texts")}
    scores = []
    for part, grid in word_grids(pairs, lambda text: _words(parsed[text])):
        for pair, words, similarity in zip(
            pairs[part], grid.pairs, grid.matrices(lesk_tanimoto(grid)), strict=True
        ):
            first, second = (_numbered(parsed[pair[side]], words[side]) for side in (0, 1))
            scores.append(_match(first, second, similarity))
    return scores
