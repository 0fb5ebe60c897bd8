"""Rebuild the lexicon. Encoding the words takes minutes, so their neighbours are kept in the cache folder."""

import gzip

from paraphrase.storage import cached, replacing
from paraphrase.translators.gloss import LEXICON
from paraphrase.translators.transliteration import transliterate
from training.resources.gloss.alignment import TranslationLinks, align, parallel_sentences
from training.resources.gloss.choice import choose, read_neighbours
from training.resources.gloss.vectors import save_neighbours


def main() -> None:
    neighbours = cached("gloss-neighbours-v1.npz", save_neighbours, read_neighbours)
    links = align(parallel_sentences())
    lines = []
    for lemma in sorted(neighbours.keys() | links.keys()):
        english = choose(lemma, links.get(lemma, TranslationLinks()), neighbours.get(lemma, []))
        if english and english != transliterate(lemma):
            lines.append(f"{lemma}\t{english}\n")
    with replacing(LEXICON) as draft:
        draft.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))
    print(f"{len(lines)} entries, {LEXICON.stat().st_size} bytes")


if __name__ == "__main__":
    main()
