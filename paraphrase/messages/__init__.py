"""The sentences that a user reads: written in English where they arise, and in Russian in `ru/`."""

from paraphrase.messages.catalogue import LANGUAGES, Language
from paraphrase.messages.message import Message, Plural, joined, say

__all__ = ["LANGUAGES", "Language", "Message", "Plural", "joined", "say"]
