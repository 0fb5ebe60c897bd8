"""Pairs of documents with their reused passages marked, for training `scan`."""

import csv
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, permutations
from pathlib import Path

from paraphrase.io.documents.document import Document
from paraphrase.io.documents.reading import read_document
from paraphrase.search.reuse.reading.sentences import sentences_of
from training.data.corpora import DATA
from training.data.essay_sets import TUNING, Essay, essays_by_topic
from training.data.pan import Case, document_pairs

STOCK = Path(__file__).with_name("stock_sentences.txt").read_text(encoding="utf-8").splitlines()
_PATCHWORKS_A_TOPIC = 14
_NEWS_ARTICLES, _SCRAMBLED_ARTICLES = 130, 80
_REWRITES = {"simplified-ru": 90, "simplified-en": 25, "translators-en": 25}
_PAN_CONTEXT, _PAN_OPENING = 1_200, 4_000

# A sentence or paragraph of a document, and the index of the source's part that it was taken from, if any.
Part = tuple[str, int | None]


@dataclass(frozen=True)
class Example:
    """Examples of one `group` share text, and so stay in one fold."""

    kind: str
    group: str
    document: str
    source: str
    cases: list[Case]


def examples() -> list[Example]:
    chance = random.Random(0)
    news = [
        (row["english"], row["russian"]) for row in _rows("parallel/sentences.tsv") if row["corpus"] == "news"
    ]
    articles = [
        news[start : start + 14] for start in chance.sample(range(0, len(news) - 14, 14), _NEWS_ARTICLES)
    ]
    found = []
    for topic, essays in essays_by_topic(TUNING).items():
        seeded = random.Random(topic)
        found += [
            *_whole_essays(essays),
            *_patchworks(essays, seeded),
            *_with_stock_sentences(essays, seeded),
        ]
        found += [*_interrupted(essays, seeded), *_mosaics(essays, seeded)]
    found += _among_unrelated_text(essays_by_topic(TUNING), random.Random(1))
    found += _scrambled(articles, random.Random(2))
    return [*found, *_translated_news(articles, chance), *_rewrites(articles, chance), *_pan()]


def _assembled(kind: str, group: str, parts: Sequence[Part], source: Sequence[str]) -> Example:
    starts, source_starts = (
        [0, *accumulate(len(text) + 2 for text in texts)] for texts in ([text for text, _ in parts], source)
    )
    cases = [
        (starts[place], starts[place + 1] - 2, source_starts[origin], source_starts[origin + 1] - 2)
        for place, (_, origin) in enumerate(parts)
        if origin is not None
    ]
    return Example(kind, group, "\n\n".join(text for text, _ in parts), "\n\n".join(source), cases)


def _originals(essays: list[Essay]) -> dict[str, Essay]:
    return {essay.original: essay for essay in essays if essay.kind == "original"}


def _sentences(essay: Essay) -> list[Part]:
    return [
        (sentence.text, place)
        for place, paragraph in enumerate(essay.paragraphs)
        for sentence in sentences_of(Document("", paragraph))
    ]


def _own(essay: Essay) -> list[Part]:
    return [(text, None) for text, _ in _sentences(essay)]


def _whole_essays(essays: list[Essay]) -> Iterator[Example]:
    """Each text against its original, and as a hard negative against the other essays on its topic."""
    for essay, source in permutations(essays, 2):
        if source.kind != "original":
            continue
        if essay.original != source.original:
            yield Example("independent", essay.topic, essay.text, source.text, [])
        elif len(essay.paragraphs) == len(source.paragraphs):
            parts = [(paragraph, place) for place, paragraph in enumerate(essay.paragraphs)]
            yield _assembled(essay.kind, essay.topic, parts, source.paragraphs)
        else:
            yield _assembled(essay.kind, essay.topic, [(essay.text, 0)], [source.text])


def _patchworks(essays: list[Essay], chance: random.Random) -> Iterator[Example]:
    """An independent essay with a few sentences from another on the same topic, reworded or copied."""
    originals = _originals(essays)
    donors = [essay for essay in essays if len(essay.paragraphs) == len(originals[essay.original].paragraphs)]
    weights = [1 if essay.kind == "original" else 3 for essay in donors]
    for donor in chance.choices(donors, weights, k=_PATCHWORKS_A_TOPIC):
        hosts = [essay for essay in originals.values() if essay.original != donor.original]
        parts, taken = _own(chance.choice(hosts)), _sentences(donor)
        halves = taken[: len(taken) // 2], taken[len(taken) // 2 :]
        for place, half in zip(
            sorted(chance.sample(range(len(parts)), 2))[::-1], chance.sample(halves, 2), strict=True
        ):
            count = chance.choice([1, 1, 2, 3, 4])
            first = chance.randrange(max(len(half) - count, 0) + 1)
            parts[place:place] = half[first : first + count]
        yield _assembled(f"patchwork-{donor.kind}", donor.topic, parts, originals[donor.original].paragraphs)


def _interrupted(essays: list[Essay], chance: random.Random) -> Iterator[Example]:
    """A whole copy or rewording, with two sentences of an independent essay inserted or substituted."""
    originals = _originals(essays)
    for donor in essays:
        source = originals[donor.original].paragraphs
        if len(donor.paragraphs) == len(source):
            host = chance.choice([essay for essay in originals.values() if essay.original != donor.original])
            parts, own = _sentences(donor), _own(host)
            for place in sorted(chance.sample(range(len(parts)), 2), reverse=True):
                parts[place : place + chance.randrange(2)] = [own.pop(chance.randrange(len(own)))]
            yield _assembled(f"interrupted-{donor.kind}", donor.topic, parts, source)


def _mosaics(essays: list[Essay], chance: random.Random) -> Iterator[Example]:
    """Reworded sentences of two sources, in no order, checked against each of them."""
    originals = _originals(essays)
    donors = [essay for essay in essays if essay.kind in ("light", "medium", "deep")]
    for pair in chance.sample(list(combinations(donors, 2)), 1 if len(donors) < 3 else 2):
        sentences = [(donor, part) for donor in pair for part in _sentences(donor)]
        mixed = chance.sample(sentences, 2 * len(sentences) // 3)
        for donor in pair:
            parts = [(text, origin if one is donor else None) for one, (text, origin) in mixed]
            yield _assembled(f"mosaic-{donor.kind}", donor.topic, parts, originals[donor.original].paragraphs)


def _with_stock_sentences(essays: list[Essay], chance: random.Random) -> Iterator[Example]:
    """Two independent essays that have the same stock sentences, alone or a few in a row."""
    is_english = essays[0].topic.startswith("en")
    stock = [text for text in STOCK if text.replace("—", "").isascii() == is_english]
    for essay, other in chance.sample(list(permutations(_originals(essays).values(), 2)), 6):
        sides = _own(essay), _own(other)
        for count in (3, 2, 1, 1):
            run: list[Part] = [(text, None) for text in chance.sample(stock, count)]
            for side in sides:
                place = {3: 0, 2: len(side)}.get(count, chance.randrange(4, len(side) - 3))
                side[place:place] = run
        yield _assembled("stock", essay.topic, sides[0], [text for text, _ in sides[1]])


def _among_unrelated_text(topics: dict[str, list[Essay]], chance: random.Random) -> Iterator[Example]:
    """A summary of the source, or an independent passage on its topic, inside an essay on another topic."""
    for topic, essays in topics.items():
        originals = _originals(essays)
        hosts = [texts[0] for name, texts in topics.items() if name != topic and name[:2] == topic[:2]]
        for essay in essays:
            sentences = [text for text, _ in _sentences(essay)]
            if essay.kind in ("summary", "medium"):
                kept = sentences if essay.kind == "summary" else sentences[chance.randrange(3) :: 3]
                inserted: list[Part] = [(" ".join(kept), 0)]
                source = originals[essay.original]
            elif essay.kind == "original" and chance.random() < 0.3:
                inserted = [(text, None) for text in sentences[2:6]]
                source = chance.choice([other for other in originals.values() if other is not essay])
            else:
                continue
            parts = _own(chance.choice(hosts))
            parts[5:5] = inserted
            yield _assembled(f"inserted-{essay.kind}", topic, parts, [source.text])


def _scrambled(articles: list[list[tuple[str, str]]], chance: random.Random) -> Iterator[Example]:
    """As a crude rewriting tool would: words are moved, dropped and replaced, and sentences are cut."""
    for number, article in enumerate(articles[:_SCRAMBLED_ARTICLES]):
        sentences = [row[number % 2] for row in article]
        spare, first = " ".join(sentences[:7]).split(), chance.randrange(4)
        parts: list[Part] = [(text, None) for text in sentences[:7]]
        for row in reversed(range(first, first + chance.randint(1, 3))):
            words = [
                chance.choice(spare) if chance.random() < 0.15 else word
                for word in sentences[7 + row].rstrip(".").split()
                if chance.random() > 0.2
            ]
            moved = [
                word for _, word in sorted((at + chance.gauss(0, 3), word) for at, word in enumerate(words))
            ]
            cut = chance.randrange(2 * len(moved) + 1)
            pieces = [" ".join(piece) for piece in (moved[:cut], moved[cut:]) if piece]
            parts[3:3] = [(f"{piece[0].upper()}{piece[1:]}.", row) for piece in pieces]
        yield _assembled("scrambled", f"news {number}", parts, sentences[7:])


def _translated_news(articles: list[list[tuple[str, str]]], chance: random.Random) -> Iterator[Example]:
    """An article's halves are on one topic. One gets sentences of the other, translated or copied."""
    for number, article in enumerate(articles):
        host, donor = article[:7], article[7:]
        for ours, theirs in chance.sample([(0, 1), (1, 0)], 1) + chance.sample([(0, 0), (1, 1)], 1):
            parts: list[Part] = [(row[ours], None) for row in host]
            count = chance.choice([1, 2, 3, 3] if ours != theirs else [0, 0, 1, 2])
            first, place = chance.randrange(len(donor) - count + 1), chance.randrange(len(parts))
            parts[place:place] = [(donor[row][ours], row) for row in range(first, first + count)]
            kind = "news-translated" if ours != theirs else "news-copied"
            yield _assembled(kind, f"news {number}", parts, [row[theirs] for row in donor])


def _rewrites(articles: list[list[tuple[str, str]]], chance: random.Random) -> Iterator[Example]:
    """Sentences that people reworded, set in a news article."""
    for corpus, count in _REWRITES.items():
        rows = _rows(f"rewrites/{corpus}.tsv")
        for start in chance.sample(range(0, len(rows) - 4, 4), count):
            number, language = chance.randrange(len(articles)), corpus.endswith("ru")
            # The Russian rows are sorted, so neighbours may be versions of one sentence.
            taken = chance.sample(rows, 4) if language else rows[start : start + 4]
            parts: list[Part] = [(row[language], None) for row in articles[number][:7]]
            run = chance.choice([1, 2, 3])
            parts[5:5] = [(row["text_2"], place) for place, row in enumerate(taken[:run], 3)]
            parts[1:1] = [(taken[3]["text_2"], 10)]
            source = [row[language] for row in articles[number][7:]]
            source = [*source[:3], *(row["text_1"] for row in taken[:3]), *source[3:], taken[3]["text_1"]]
            yield _assembled(corpus, f"news {number}", parts, source)


def _pan() -> Iterator[Example]:
    """PAN's tuning half. Its documents are long and mostly unrelated text, so only a part of each is kept."""
    for pair in document_pairs(held_out=False):
        text, source = (read_document(path).text for path in (pair.document, pair.source))
        kept, cases, done = "", [], 0
        for start, end, *in_source in sorted(pair.cases):
            first = max(done, text.rfind(". ", 0, max(start - _PAN_CONTEXT, 0)) + 1)
            kept += text[done : min(done + _PAN_CONTEXT * bool(done), first)] + "\n\n" * (first > done)
            kept += text[first:end]
            cases.append((len(kept) - (end - start), len(kept), *in_source))
            done = end
        kept += text[done : done + (_PAN_CONTEXT if cases else _PAN_OPENING)]
        yield Example(
            f"pan-{pair.kind}", pair.source.name, kept, source if cases else source[:_PAN_OPENING], cases
        )


def _rows(name: str) -> list[dict[str, str]]:
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
