"""Writing the lexicon: a line for each lemma whose English is not its transliteration."""

import gzip
from pathlib import Path

from paraphrase.storage import replacing
from paraphrase.translators.gloss import LEXICON
from paraphrase.translators.transliteration import transliterate
from training.places import place
from training.resources.gloss.alignment import TranslationLinks, align, parallel_sentences
from training.resources.gloss.choice import NEIGHBOURS_FILE, choose, read_neighbours


def build(out: Path) -> None:
    neighbours = read_neighbours(place(out, NEIGHBOURS_FILE))
    links = align(parallel_sentences())
    lines = []
    for lemma in sorted(neighbours.keys() | links.keys()):
        english = choose(lemma, links.get(lemma, TranslationLinks()), neighbours.get(lemma, []))
        if english and english != transliterate(lemma):
            lines.append(f"{lemma}\t{english}\n")
    with replacing(place(out, LEXICON)) as draft:
        draft.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))
