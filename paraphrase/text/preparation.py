"""What a model does to a pair before any toolkit reads it. A model records the version that it learned on.

Version 1 leaves the pair as it is. Never change what a version does: add another.
"""

import re

from paraphrase.pairs import Pair
from paraphrase.text.facts import in_one_notation
from paraphrase.text.knowledge.emoji import with_like_emoji_unified
from paraphrase.text.normalise import as_read
from paraphrase.text.tokens import shared_opening, words

LATEST_PREPARATION = 2

# A short word with a capital is more likely "Gov." or "Sept." than the end of a sentence.
_SENTENCE_END = re.compile(r"(?:(?<=\w{3}\.)(?<![A-Z][a-z]{2}\.)(?<![A-Z][a-z]{3}\.)|(?<=[!?])) (?=[^\W\d])")
_COURTESY = re.compile(
    r"\b(?:hi|hello|hey|dear|thanks?|thx|regards|cheers|sincerely|wishes|appreciate|advance|sent from"
    r"|привет\w*|здравствуй\w*|добр\w+|уважа\w+|уважением|спасибо|благодар\w+|заранее|отправлено с)\b",
    re.IGNORECASE,
)
_FEWEST_WORDS_LEFT, _LONGEST_COURTESY = 2, 10


def visible(pair: Pair, version: int) -> Pair:
    """The step for whole texts, before a long one is cut into passages."""
    return (as_read(pair[0]), as_read(pair[1])) if version > 1 else pair


def comparable(pair: Pair, version: int) -> Pair:
    """The step for each passage. Swapping the two texts only swaps the result."""
    if version == 1:
        return pair
    if pair[1] < pair[0]:
        return comparable(pair[::-1], version)[::-1]
    return with_like_emoji_unified(in_one_notation(without_shared_frame(pair)))


def prepared(pair: Pair, version: int = LATEST_PREPARATION) -> Pair:
    return comparable(visible(pair, version), version)


def without_shared_frame(pair: Pair) -> Pair:
    """Drop the sentences that both texts open or close with, so that a template cannot outweigh the message.

    >>> without_shared_frame(("Hello team! My card is lost. Thanks.", "Hello team! I need a refund. Thanks."))
    ('My card is lost.', 'I need a refund.')
    """
    first, second = map(_SENTENCE_END.split, pair)
    if len(first) == 1 or len(second) == 1:
        return pair
    one, other = ([sentence.lower() for sentence in side] for side in (first, second))
    opening = shared_opening(one, other)
    closing = shared_opening(one[opening:][::-1], other[opening:][::-1])
    ours, theirs = (" ".join(side[opening : len(side) - closing]) for side in (first, second))
    return (ours, theirs) if _is_a_message(ours) and _is_a_message(theirs) else pair


def _is_a_message(text: str) -> bool:
    """Where only the greeting or signature differs, the shared sentences were the message."""
    rest = [part for part in _SENTENCE_END.split(text) if not _is_courtesy(part)]
    return len(words(" ".join(rest))) >= _FEWEST_WORDS_LEFT + (len(text) > len(" ".join(rest)))


def _is_courtesy(sentence: str) -> bool:
    return len(sentence.split()) <= _LONGEST_COURTESY and _COURTESY.search(sentence) is not None
