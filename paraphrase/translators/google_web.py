"""Google's web page, read by deep-translator. It needs no key, and is unofficial."""

from concurrent.futures import Future
from threading import Thread

from deep_translator import GoogleTranslator
from deep_translator.exceptions import RequestError, TooManyRequests, TranslationNotFound

from paraphrase.errors import ParaphraseError
from paraphrase.translators.online import TIMEOUT_SECONDS, OnlineTranslator, TryAgain


class GoogleWebTranslator(OnlineTranslator):
    name = "google-web"
    default_address = "https://translate.google.com"
    batch_characters = 1_500  # The text travels in the address, at six bytes a Russian letter.

    def batch_size(self, source: str) -> int:
        return 1

    def send(self, texts: list[str], source: str) -> list[str]:
        host = self.host()
        page = GoogleTranslator(source=source, target="en")
        page._base_url = f"{self.address()}/m"
        try:
            return [_read_in_time(page, text) for text in texts]
        except TooManyRequests:
            failure: Exception = TryAgain("HTTP 429 (too many requests)")
        except RequestError:
            failure = TryAgain(f"{host} refused the request", answered=False)
        except TranslationNotFound:
            failure = ParaphraseError(f"{self.name}: the page from {host} holds no translation")
        except OSError as error:
            failure = TryAgain(f"no answer from {host} ({type(error).__name__})", answered=False)
        raise failure


def _read_in_time(page: GoogleTranslator, text: str) -> str:
    """deep-translator has no time-out, so it runs in a thread that can be left behind."""
    answer: Future[str] = Future()

    def read() -> None:
        try:
            answer.set_result(page.translate(text) or "")
        except Exception as error:
            answer.set_exception(error)

    Thread(target=read, daemon=True).start()
    return answer.result(TIMEOUT_SECONDS)
