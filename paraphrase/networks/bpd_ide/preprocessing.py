"""Stop-word removal and stemming, before a text is embedded."""

from collections.abc import Iterable
from dataclasses import dataclass

from Stemmer import Stemmer

from paraphrase.text.knowledge.stopwords import NEGATIONS, STOP_WORDS
from paraphrase.text.language import has_cyrillic
from paraphrase.text.tokens import words


@dataclass(frozen=True)
class Preprocessing:
    remove_stop_words: bool
    keep_negations: bool
    stem: bool

    def apply(self, texts: Iterable[str]) -> list[str]:
        """With both steps off, a text stays as written. One made of stop words alone keeps them.

        >>> Preprocessing(True, True, True).apply(["Cats aren't watching.", "Мэра не арестовали", "It is"])
        ["cat aren't watch", 'мэр не арестова', 'it is']
        """
        if not (self.remove_stop_words or self.stem):
            return list(texts)
        english, russian = Stemmer("english"), Stemmer("russian")  # A stemmer cannot be shared by threads.
        dropped = STOP_WORDS if self.keep_negations else STOP_WORDS | NEGATIONS

        def prepare(text: str) -> str:
            kept = words(text.lower().replace("’", "'"))
            if self.remove_stop_words:
                kept = [word for word in kept if word not in dropped] or kept
            if self.stem:
                kept = [(russian if has_cyrillic(word) else english).stemWord(word) for word in kept]
            return " ".join(kept)

        return [prepare(text) for text in texts]
