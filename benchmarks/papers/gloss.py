"""How many content words the gloss shares with real translations, on sentences that it was not built from."""

from collections.abc import Sequence

from paraphrase.text.knowledge.stopwords import STOP_WORDS
from paraphrase.text.tokens import words
from paraphrase.translators.registry import make_translator
from training.data import corpora
from training.resources.gloss.alignment import english_stem


def _stems(text: str) -> set[str]:
    return {english_stem(word) for word in words(text.lower()) if word not in STOP_WORDS}


def overlap(texts: Sequence[str], references: Sequence[str]) -> float:
    """Dice's coefficient of the content words' stems, pooled over the sentences."""
    pairs = list(zip(map(_stems, texts), map(_stems, references), strict=True))
    return 2 * sum(len(ours & theirs) for ours, theirs in pairs) / sum(len(a) + len(b) for a, b in pairs)


def main() -> None:
    gloss, engines = make_translator("gloss"), corpora.RECORDED_ENGINES
    headlines = sorted({text for pair in corpora.paraphraser("dev").pairs for text in pair})
    english = {engine: [*map(corpora.recorded_translations(engine).get, headlines)] for engine in engines}
    english["gloss"] = gloss.translate(headlines)
    print(f"ParaPhraser dev, {len(headlines)} sentences, against", *engines, sep="\t")
    for name, texts in english.items():
        print(name, *(f"{overlap(texts, english[engine]):.3f}" for engine in engines), sep="\t")
    russian, original = ([pair[0] for pair in corpora.stsb_scored("dev", side)[0]] for side in ("ru", "en"))
    print(f"STS-B dev, {len(russian)} sentences\t{overlap(gloss.translate(russian), original):.3f}")


if __name__ == "__main__":
    main()
