"""What a model does to a pair before any toolkit reads it. A model records the version that it learned on.

Version 1 leaves the pair as it is. Version 2 drops unseen marks and a shared frame, and writes facts in one
notation. Version 3 also reads HTML as it is shown, and spells codes and translated numbers alike.
Never change what a version does: add another.
"""

import re
from collections.abc import Callable

from paraphrase.pairs import Pair
from paraphrase.text.facts import in_one_notation
from paraphrase.text.facts.codes import with_codes_spelt_alike
from paraphrase.text.facts.matching import with_translated_numbers_in_figures
from paraphrase.text.knowledge.emoji import with_like_emoji_unified
from paraphrase.text.markup import shown_text
from paraphrase.text.normalise import as_read
from paraphrase.text.released import frames
from paraphrase.text.sentences import sentence_spans
from paraphrase.text.tokens import shared_opening, words

LATEST_PREPARATION = 3
Splitter = Callable[[str], list[str]]

_COURTESY = re.compile(
    r"\b(?:hi|hello|hey|dear|thanks?|thx|regards|cheers|sincerely|wishes|appreciate|advance|sent from"
    r"|привет\w*|здравствуй\w*|добр\w+|уважа\w+|уважением|спасибо|благодар\w+|заранее|отправлено с)\b",
    re.IGNORECASE,
)
_INNER_STOP = re.compile(r"[.!?…].")
_FEWEST_WORDS_LEFT, _LONGEST_COURTESY = 2, 10


def visible(pair: Pair, version: int) -> Pair:
    """The step for whole texts, before a long one is cut into passages."""
    if version > 2:
        pair = shown_text(pair[0]), shown_text(pair[1])
    return (as_read(pair[0]), as_read(pair[1])) if version > 1 else pair


def comparable(pair: Pair, version: int) -> Pair:
    """The step for each passage. Swapping the two texts only swaps the result."""
    if version == 1:
        return pair
    if pair[1] < pair[0]:
        return comparable(pair[::-1], version)[::-1]
    if version == 2:
        pair = without_shared_frame(pair, frames.split_sentences)
    else:
        pair = with_translated_numbers_in_figures(with_codes_spelt_alike(without_shared_frame(pair)))
    return with_like_emoji_unified(in_one_notation(pair))


def prepared(pair: Pair, version: int = LATEST_PREPARATION) -> Pair:
    return comparable(visible(pair, version), version)


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text, breaks=())]


def without_shared_frame(pair: Pair, split: Splitter = _sentences) -> Pair:
    """Drop the sentences that both texts open or close with, so that a template cannot outweigh the message.

    >>> without_shared_frame(("Hello team! My card is lost. Thanks.", "Hello team! I need a refund. Thanks."))
    ('My card is lost.', 'I need a refund.')
    """
    if not all(map(_INNER_STOP.search, pair)):
        return pair
    first, second = map(split, pair)
    if len(first) == 1 or len(second) == 1:
        return pair
    one, other = ([sentence.lower() for sentence in side] for side in (first, second))
    opening = shared_opening(one, other)
    closing = shared_opening(one[opening:][::-1], other[opening:][::-1])
    ours, theirs = (" ".join(side[opening : len(side) - closing]) for side in (first, second))
    return (ours, theirs) if _is_a_message(ours, split) and _is_a_message(theirs, split) else pair


def _is_a_message(text: str, split: Splitter) -> bool:
    """Where only the greeting or signature differs, the shared sentences were the message."""
    rest = [part for part in split(text) if not _is_courtesy(part)]
    return len(words(" ".join(rest))) >= _FEWEST_WORDS_LEFT + (len(text) > len(" ".join(rest)))


def _is_courtesy(sentence: str) -> bool:
    return len(sentence.split()) <= _LONGEST_COURTESY and _COURTESY.search(sentence) is not None
