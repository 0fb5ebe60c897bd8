"""What the online engines share: settings from the environment, and retries."""

import os
from abc import abstractmethod
from hashlib import sha256
from time import sleep
from typing import cast
from urllib.parse import urlsplit

from tenacity import RetryCallState, Retrying, retry_if_exception_type, wait_exponential

from paraphrase.connection import socks_obstacle, why_failed
from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message
from paraphrase.translators.batched import BatchedTranslator

TIMEOUT_SECONDS = 30
# Seven pauses, doubling from a second, outlast a quota that is counted by the minute.
_RETRIES, _RETRIES_WITHOUT_ANSWER = 7, 2
_BACKOFF = wait_exponential(max=60)
_LONGEST_PAUSE = 120


class TryAgain(Exception):
    """A transient failure. `after` is the pause in seconds that the service asked for."""

    def __init__(self, cause: str, *, after: float = 0, answered: bool = True) -> None:
        super().__init__(cause)
        self.cause = cause
        self.after = after
        self.retries = _RETRIES if answered else _RETRIES_WITHOUT_ANSWER


def _failure(state: RetryCallState) -> TryAgain:
    return cast(TryAgain, state.outcome and state.outcome.exception())


def _pause(state: RetryCallState) -> float:
    return max(_BACKOFF(state), _failure(state).after)


def _should_stop(state: RetryCallState) -> bool:
    return state.attempt_number > _failure(state).retries or _failure(state).after > _LONGEST_PAUSE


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
        variable = self.variable(setting)
        value = os.environ.get(variable, "").strip() or default
        if value is None:
            raise ParaphraseError(
                Message(
                    "{engine} needs the environment variable {variable}", engine=self.name, variable=variable
                )
            )
        if not (value.isascii() and value.isprintable()):
            raise ParaphraseError(
                Message("expected one line of ASCII characters in {variable}", variable=variable)
            )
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
            raise ParaphraseError(
                Message(
                    "expected an http:// or https:// address in {variable}", variable=self.variable("URL")
                )
            )
        return host

    def unanswered(self, error: Exception) -> Exception:
        """What to raise when a request got no reply."""
        if obstacle := socks_obstacle(error, "PySocks"):
            return ParaphraseError(Message("{engine}: {reason}", engine=self.name, reason=obstacle))
        cause = Message("no answer from {host} ({reason})", host=self.host(), reason=why_failed(error))
        return TryAgain(cause, answered=False)

    def cache_name(self) -> str:
        """Servers on one host differ in port or path. Those are hashed, since a path may hold a secret."""
        if self.address() == self.default_address:
            return self.name
        host, address = self.host(), urlsplit(self.address())
        rest = address.netloc.rpartition("@")[2].lower().removeprefix(host) + address.path
        return f"{self.name}@{host}" + (f"#{sha256(rest.encode()).hexdigest()[:16]}" if rest else "")

    def translate_batch(self, texts: list[str], source: str) -> list[str]:
        retrying = Retrying(
            sleep=sleep, stop=_should_stop, wait=_pause, retry=retry_if_exception_type(TryAgain), reraise=True
        )
        try:
            return retrying(self.send, texts, source)
        except TryAgain as failure:
            raise ParaphraseError(
                Message(
                    "{engine}: {reason}; run again later: what was answered is in the cache",
                    engine=self.name,
                    reason=failure.cause,
                )
            ) from None
