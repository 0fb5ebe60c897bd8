"""The base of every engine that costs money or time: texts go in batches, and each answer is cached."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from textwrap import wrap

from paraphrase.errors import ParaphraseError, warn
from paraphrase.messages import Plural
from paraphrase.progress import progress_bar
from paraphrase.text.knowledge.acronyms import expand_acronyms
from paraphrase.text.language import language_of
from paraphrase.text.normalise import normalise
from paraphrase.text.sentences import punctuated_spans
from paraphrase.translators.cache import TranslationCache
from paraphrase.translators.english import is_english
from paraphrase.translators.translator import translate_distinct

ANY_LANGUAGE = "auto"


class BatchTooLarge(ParaphraseError):
    """The engine may take the same texts in smaller batches."""


class BatchedTranslator(ABC):
    name: str
    batch_characters = 5_000

    @abstractmethod
    def translate_batch(self, texts: list[str], source: str) -> list[str]:
        """One request's worth of texts, from "ru" or from `ANY_LANGUAGE`."""

    def batch_size(self, source: str) -> int:
        return 50

    def cache_name(self) -> str:
        """The engine's part of the cache key."""
        return self.name

    def is_wanted(self, text: str) -> bool:
        return not is_english(text)

    def is_translation(self, text: str, answer: str) -> bool:
        """Other answers are not cached, and are ignored in a cache that an earlier release wrote."""
        return bool(answer)

    def split(self, text: str) -> list[str]:
        """A text too long for one request goes sentence by sentence."""
        return [text] if len(text) <= self.batch_characters else sentence_pieces(text, self.batch_characters)

    def translate(self, texts: Sequence[str]) -> list[str]:
        return translate_distinct(texts, self.is_wanted, self._translate_wanted)

    def _translate_wanted(self, texts: list[str]) -> list[str]:
        by_source: dict[str, dict[str, list[str]]] = {}
        for text in texts:
            if language_of(text, sure=True) == "ru":
                by_source.setdefault("ru", {})[text] = self.split(expand_acronyms(text))
            else:
                by_source.setdefault(ANY_LANGUAGE, {})[text] = self.split(text)
        english = {}
        for source, pieces_of in by_source.items():
            distinct = dict.fromkeys(piece for pieces in pieces_of.values() for piece in pieces)
            answers = self.translate_pieces([piece for piece in distinct if _has_letter(piece)], source)
            for text, pieces in pieces_of.items():
                english[text] = " ".join(answers.get(piece) or piece for piece in pieces)
            if empty := sum(not answer for answer in answers.values()):
                warn(
                    Plural(
                        "{engine} gave an empty translation for {count} text, which stays as it was",
                        "{engine} gave an empty translation for {count} texts, which stay as they were",
                        count=empty,
                        engine=self.name,
                    )
                )
        return [english[text] for text in texts]

    def translate_pieces(self, pieces: list[str], source: str) -> dict[str, str]:
        cache = TranslationCache(self.cache_name(), source)
        answers = self._translations(cache.look_up(pieces))
        missing = [piece for piece in pieces if piece not in answers]
        waiting = list(_batches(missing, self.batch_size(source), self.batch_characters))[::-1]
        with progress_bar(f"Translating with {self.name}", total=len(missing), unit="texts") as bar:
            while waiting:
                batch = waiting.pop()
                try:
                    answers |= self._answer(batch, source, cache)
                    bar.update(len(batch))
                except BatchTooLarge:
                    if len(batch) == 1:
                        raise
                    waiting += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
        return answers

    def _answer(self, batch: list[str], source: str, cache: TranslationCache) -> dict[str, str]:
        with cache.lock(self.name.partition(":")[0]):
            # Another process may have translated some since the first look.
            answers = self._translations(cache.look_up(batch))
            if missing := [piece for piece in batch if piece not in answers]:
                fresh = dict(zip(missing, map(normalise, self.translate_batch(missing, source)), strict=True))
                cache.store(self._translations(fresh))
                answers |= fresh
        return answers

    def _translations(self, answers: dict[str, str]) -> dict[str, str]:
        return {text: answer for text, answer in answers.items() if self.is_translation(text, answer)}


def sentence_pieces(text: str, limit: int) -> list[str]:
    """The sentences, with any of over `limit` characters cut between words."""
    return [
        piece
        for start, end in punctuated_spans(text)
        for piece in wrap(text[start:end], limit, break_on_hyphens=False)
    ]


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def _batches(texts: list[str], size: int, characters: int) -> Iterator[list[str]]:
    batch: list[str] = []
    for text in texts:
        if len(batch) == size or sum(map(len, batch)) + len(text) > characters:
            yield batch
            batch = []
        batch.append(text)
    if batch:
        yield batch
