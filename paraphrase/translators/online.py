"""What the online engines share: settings from the environment, and trying again."""

import os
from abc import abstractmethod
from time import sleep
from urllib.parse import urlsplit

from paraphrase.errors import ParaphraseError
from paraphrase.translators.batched import BatchedTranslator

TIMEOUT_SECONDS = 30
# Together they outlast a quota that is counted by the minute.
PAUSES = (1, 2, 4, 8, 16, 32, 60)
_LONGEST_PAUSE = 120


class TryAgain(Exception):
    """A failure that may pass. With no answer at all, few retries are worth the user's wait."""

    def __init__(self, cause: str, *, after: float = 0, answered: bool = True) -> None:
        super().__init__(cause)
        self.after = after
        self.retries = len(PAUSES) if answered else 2


class OnlineTranslator(BatchedTranslator):
    """Settings are read at each request, so no key is ever part of the object."""

    default_address: str | None = None

    @abstractmethod
    def send(self, texts: list[str], source: str) -> list[str]:
        """Make one request. Raise `TryAgain` or `ParaphraseError` if it fails."""

    def variable(self, setting: str) -> str:
        return f"PARAPHRASE_{self.name}_{setting}".upper().replace("-", "_")

    def setting(self, setting: str, default: str | None = None) -> str:
        """The variable `PARAPHRASE_<ENGINE>_<SETTING>`, which is required unless it has a default."""
        value = os.environ.get(self.variable(setting), "").strip() or default
        if value is None:
            raise ParaphraseError(f"{self.name} needs the environment variable {self.variable(setting)}")
        if not (value.isascii() and value.isprintable()):
            raise ParaphraseError(f"expected one line of ASCII characters in {self.variable(setting)}")
        return value

    def address(self) -> str:
        return self.setting("URL", self.default_address).rstrip("/")

    def host(self) -> str:
        """The part of the address that is safe to show: the rest may hold a password."""
        address = self.address()
        try:
            host = urlsplit(address).hostname
        except ValueError:
            host = None
        if not host or not address.lower().startswith(("http://", "https://")):
            raise ParaphraseError(f"expected an http:// or https:// address in {self.variable('URL')}")
        return host

    def cache_name(self) -> str:
        return self.name if self.address() == self.default_address else f"{self.name}@{self.host()}"

    def translate_batch(self, texts: list[str], source: str) -> list[str]:
        tries = 0
        while True:
            try:
                return self.send(texts, source)
            except TryAgain as failure:
                if tries >= failure.retries or failure.after > _LONGEST_PAUSE:
                    raise ParaphraseError(
                        f"{self.name}: {failure}; run again later: what was answered is in the cache"
                    ) from None
                sleep(max(PAUSES[tries], failure.after))
            tries += 1
