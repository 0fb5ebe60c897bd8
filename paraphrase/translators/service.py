"""An official translation API: JSON out, JSON back."""

import json
from abc import abstractmethod
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote_plus

import requests

from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message, Plural, joined
from paraphrase.translators.batched import BatchTooLarge
from paraphrase.translators.online import TIMEOUT_SECONDS, OnlineTranslator, TryAgain

_WRONG_SHAPE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True, repr=False)
class Request:
    path: str
    body: Any
    headers: dict[str, str] = field(default_factory=dict)


class ServiceTranslator(OnlineTranslator):
    @abstractmethod
    def request(self, texts: list[str], source: str) -> Request: ...

    @abstractmethod
    def read_reply(self, reply: Any) -> list[str]: ...

    def read_error(self, reply: Any) -> str:
        return str(reply["error"]["message"])

    def may_pass(self, status: int, body: str) -> bool:
        """Whether the same request is worth sending again after a pause."""
        return status in (408, 429, 500, 502, 503, 504)

    def is_too_large(self, status: int, body: str) -> bool:
        return status == 413

    def send(self, texts: list[str], source: str) -> list[str]:
        response = self._post(self.request(texts, source))
        body = response.content.decode(errors="replace")
        if response.status_code != 200:
            raise self._failure(response.status_code, body, response.headers.get("Retry-After", ""))
        with suppress(*_WRONG_SHAPE):
            english = self.read_reply(json.loads(body))
            if isinstance(english, list) and [type(text) for text in english] == [str] * len(texts):
                return english
        raise ParaphraseError(
            Plural(
                "{engine}: expected {count} translation, got: {reply}",
                "{engine}: expected {count} translations, got: {reply}",
                count=len(texts),
                engine=self.name,
                reply=self._quote(body),
            )
        )

    def _post(self, request: Request) -> requests.Response:
        self.host()  # Refuses a bad address.
        try:
            return requests.post(
                self.address() + request.path,
                json=request.body,
                headers=request.headers,
                timeout=TIMEOUT_SECONDS,
                allow_redirects=False,  # A redirect would carry the key to another host.
            )
        except (requests.RequestException, ValueError) as error:
            failure = self.unanswered(error)
        # Raised out here, so as not to be chained to an exception that holds the request and its key.
        raise failure

    def _failure(self, status: int, body: str, retry_after: str) -> Exception:
        message = body
        with suppress(*_WRONG_SHAPE):
            message = self.read_error(json.loads(body))
        cause = f"HTTP {status} ({self._quote(message)})"
        if self.may_pass(status, body):
            return TryAgain(cause, after=float(retry_after) if retry_after.isdecimal() else 0)
        if self.is_too_large(status, body):
            return BatchTooLarge(
                Message("{engine} refused a text as too long: {reason}", engine=self.name, reason=cause)
            )
        parts = [Message("{engine} refused the request: {reason}", engine=self.name, reason=cause)]
        if status in (400, 401, 403, 429):
            parts.append(Message("check {variable} and its quota", variable=self.variable("KEY")))
        return ParaphraseError(joined(parts))

    def _quote(self, message: str) -> str:
        """The service's message on one short line, without the key, which some services repeat."""
        if key := self.setting("KEY", ""):
            for spelling in (key, quote_plus(key), json.dumps(key)[1:-1]):
                message = message.replace(spelling, "[key]")
        return "".join(filter(str.isprintable, " ".join(message.split())[:200]))
