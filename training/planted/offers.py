"""The edits that a sentence lends itself to, of which one is made."""

from collections.abc import Iterable
from random import Random

from paraphrase.pairs import Span

Offer = tuple[Span, str]


def made(text: str, offer: Offer) -> str:
    (start, end), new = offer
    return text[:start] + new + text[end:]


def chosen(text: str, offers: Iterable[Offer], random: Random) -> str | None:
    found = list(offers)
    return made(text, random.choice(found)) if found else None
