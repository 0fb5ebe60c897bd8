"""The Russian lemmas that get an entry, and the English words that they may be given."""

import re
from collections import Counter

from wordfreq import get_frequency_dict, top_n_list

from paraphrase.text.knowledge.wordnet.compiler import data_folder
from paraphrase.text.morphology import analyser
from training.data.corpora import is_sample

RUSSIAN_LEMMAS = 40_000
_RUSSIAN_FORMS = 160_000
_ENGLISH_WORDS = 70_000
_ENGLISH_NAMES = 30_000
_SAMPLED = 150
NAME_TAGS = {"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"}
_ENDING = re.compile("(?:s|es|ed|d|ing|ies|ied|er|est)$")


def russian_lemmas() -> list[str]:
    """Most frequent first. Names have a capital, since the encoder minds letter case."""
    frequency = get_frequency_dict("ru")
    lemmas: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for form in top_n_list("ru", _SAMPLED if is_sample() else _RUSSIAN_FORMS):
        if re.fullmatch("[а-яё]{2,}", form):
            parse = analyser().parse(form)[0]
            lemma = parse.normal_form.replace("ё", "е")
            lemmas[lemma] += frequency[form]
            spelling.setdefault(lemma, lemma.title() if NAME_TAGS & parse.tag.grammemes else lemma)
    return [spelling[lemma] for lemma, _ in lemmas.most_common(RUSSIAN_LEMMAS)]


def _wordnet_spellings() -> dict[str, str]:
    """WordNet's words, with a capital where they never stand without one."""
    folder = data_folder() / "wordnet-3.0"
    found = set()
    for part in ("noun", "verb", "adj", "adv"):
        for line in (folder / f"data.{part}").read_text(encoding="utf-8").splitlines():
            if not line.startswith(" "):
                cells = line.split()
                found.update(word.partition("(")[0] for word in cells[4 : 4 + 2 * int(cells[3], 16) : 2])
    return {word.lower(): word for word in sorted(found)}


def english_words() -> list[str]:
    """Frequent dictionary forms, and the most frequent words that WordNet lacks, which are mostly names."""
    known = _wordnet_spellings()
    chosen = []
    for rank, word in enumerate(top_n_list("en", _SAMPLED if is_sample() else _ENGLISH_WORDS)):
        if not re.fullmatch("[a-z]{2,}", word):
            continue
        stem = _ENDING.sub("", word)
        is_inflected = stem != word and not known.keys().isdisjoint([stem, stem[:-1], f"{stem}e", f"{stem}y"])
        if word in known:
            chosen.append(known[word])
        elif rank < _ENGLISH_NAMES and not is_inflected:
            chosen.append(word if rank < 1000 else word.title())
    return chosen
