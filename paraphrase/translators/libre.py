"""A LibreTranslate server, which the user names."""

from typing import Any

from paraphrase.translators.batched import ANY_LANGUAGE
from paraphrase.translators.service import Request, ServiceTranslator


class LibreTranslator(ServiceTranslator):
    name = "libre"

    def batch_size(self, source: str) -> int:
        """A server may detect one language for a whole request."""
        return 1 if source == ANY_LANGUAGE else super().batch_size(source)

    def request(self, texts: list[str], source: str) -> Request:
        body = {"q": texts, "source": source, "target": "en", "format": "text"}
        if key := self.setting("KEY", ""):
            body["api_key"] = key
        return Request("/translate", body)

    def read_reply(self, reply: Any) -> list[str]:
        return reply["translatedText"]

    def read_error(self, reply: Any) -> str:
        return str(reply["error"])

    def is_too_large(self, status: int, body: str) -> bool:
        """Each operator sets limits of their own."""
        return (status == 400 and "limit" in body) or super().is_too_large(status, body)
