"""Each matched sentence of a document under one source, the best."""

from collections.abc import Mapping, Sequence

from paraphrase.search.reuse.judging.passages import Passage
from paraphrase.search.reuse.judging.shares import ScannedFile

_WEIGHT_OF_VERBATIM = 1.5
# A classmate who has the same text as a given source most likely took it from there too.
_WEIGHT_OF_A_GIVEN_SOURCE = 2.0


def best_passages(passages: Sequence[Passage], files: Mapping[str, ScannedFile]) -> dict[int, Passage]:
    """By the start of each borrowed sentence. Longer and closer passages take their sentences first."""

    def merit(passage: Passage) -> float:
        closeness = sum(
            (one.end - one.start) * one.probability * (_WEIGHT_OF_VERBATIM if one.manner == "verbatim" else 1)
            for one in passage.sentences
        )
        return closeness * (1 if files[passage.source].role == "checked" else _WEIGHT_OF_A_GIVEN_SOURCE)

    borrowed = sorted((passage for passage in passages if passage.kind == "reuse"), key=merit)
    return {sentence.start: passage for passage in borrowed for sentence in passage.sentences}
