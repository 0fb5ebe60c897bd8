"""Google's web page, read by deep-translator. It needs no key, and is unofficial."""

import re
from concurrent.futures import Future
from threading import Thread

from deep_translator import GoogleTranslator
from deep_translator.exceptions import RequestError, TooManyRequests, TranslationNotFound

from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message
from paraphrase.translators.online import TIMEOUT_SECONDS, OnlineTranslator, TryAgain

# Google may send its error page with status 200, in the element that holds a translation.
_ERROR_PAGE = re.compile(r"Error (\d{3}) \([^)]*\)(!!1)?")


class GoogleWebTranslator(OnlineTranslator):
    name = "google-web"
    default_address = "https://translate.google.com"
    batch_characters = 1_500  # The text travels in the address, at six bytes a Russian letter.

    def batch_size(self, source: str) -> int:
        return 1

    def is_translation(self, text: str, answer: str) -> bool:
        return bool(answer) and not _is_error_page(text, answer)

    def send(self, texts: list[str], source: str) -> list[str]:
        host = self.host()
        page = GoogleTranslator(source=source, target="en")
        page._base_url = f"{self.address()}/m"
        try:
            answers = [_read_in_time(page, text) for text in texts]
            if not any(map(_is_error_page, texts, answers)):
                return answers
            failure: Exception = TryAgain(Message("{host} sent an error page", host=host))
        except TooManyRequests:
            failure = TryAgain(Message("HTTP 429 (too many requests)"))
        except RequestError:
            failure = TryAgain(Message("{host} refused the request", host=host))
        except TranslationNotFound:
            failure = ParaphraseError(
                Message("{engine}: the page from {host} holds no translation", engine=self.name, host=host)
            )
        except (OSError, ValueError) as error:
            failure = self.unanswered(error)
        raise failure


def _is_error_page(text: str, answer: str) -> bool:
    """A text that is itself about such an error has its number."""
    found = _ERROR_PAGE.match(answer)
    return found is not None and (found[1] not in text or bool(found[2]))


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
