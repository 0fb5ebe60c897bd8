"""Scans against outside sources: translated, copied and reworded sentences set in news, and PAN's pairs."""

import random
from collections.abc import Iterator
from dataclasses import replace
from zlib import crc32

from paraphrase.io.documents.reading import read_document
from training.data.corpora import table
from training.data.pan import document_pairs
from training.reuse.planting import (
    FOLDS,
    Example,
    Text,
    Thesaurus,
    paragraphs,
    sentences,
    some_in_a_row,
    stock_like,
    with_passages,
)

Article = list[tuple[str, str]]  # English and Russian.

_SENTENCES_OF_AN_ARTICLE = 14
_ARTICLES, TRAIN_SHARE_OF_NEWS = 200, 0.8
_SOURCES_AT_ONCE = (20, 1, 1, 5, 1, 2, 10)
_FEWEST_KEPT = 5
_REWRITES = {"simplified-ru": 60, "simplified-en": 20, "translators-en": 25}
_SPUN_PASSAGES, _SHORTEST_SPUN, _SPUN_SHARES = 4, 200, (0.3, 0.7)


def outside_examples() -> list[Example]:
    chance, length = random.Random("train"), _SENTENCES_OF_AN_ARTICLE
    rows = table("parallel/sentences.tsv")
    news = [(row["english"], row["russian"]) for row in rows if row["corpus"] == "news"]
    starts = range(0, len(news) - length, length)
    chosen = chance.sample(starts[: int(len(starts) * TRAIN_SHARE_OF_NEWS)], _ARTICLES)
    articles = [news[start : start + length] for start in chosen]
    found = [*_translated(articles, chance), *_reworded_by_people(articles, chance)]
    found += [*(_with_stock(one, chance) for one in found[::2] if len(one.sources) == 1), *_pan()]
    # A kept collection may hold articles as well as essays, and nothing tells which.
    return found + [
        replace(one, kind=f"{one.kind} kept", role="kept")
        for one in found
        if len(one.sources) >= _FEWEST_KEPT
    ]


def _with_stock(example: Example, chance: random.Random) -> Example:
    """The two texts end with the same stock sentence or two, which is no reuse."""
    stock = paragraphs(chance.sample(stock_like(example.pupils[0].text), chance.choice([1, 1, 2])))
    pupil, source = (replace(one, text=f"{one.text}\n\n{stock}") for one in example.pupils + example.sources)
    return replace(example, kind="stock", pupils=[pupil], sources=[source])


def _translated(articles: list[Article], chance: random.Random) -> Iterator[Example]:
    """An article's halves are on one topic. One gets sentences of the other, translated or copied."""
    half = _SENTENCES_OF_AN_ARTICLE // 2
    for ours, theirs in (0, 1), (1, 0), (0, 0), (1, 1):
        start, stop = 0, len(articles) if ours != theirs else len(articles) // 2
        while start < stop:
            batch = range(start, min(start + chance.choice(_SOURCES_AT_ONCE), start // 20 * 20 + 20, stop))
            pupils, sources = [], []
            for number in batch:
                host, donor = articles[number][:half], articles[number][half:]
                sources.append(Text(f"source {number}", paragraphs([row[theirs] for row in donor])))
                pupil = Text(f"article {number}", paragraphs([row[ours] for row in host]))
                if count := chance.choice([0, 1, 2, 3, 3, 3] if ours != theirs else [0, 1, 1, 2]):
                    taken = some_in_a_row([row[ours] for row in donor], count, chance)
                    pupil = with_passages(pupil, [taken], sources[-1], chance)
                pupils.append(pupil)
            kind = "news translated" if ours != theirs else "news copied"
            yield Example(kind, start // 20 % FOLDS, pupils, sources, is_class=False)
            start = batch.stop


def _reworded_by_people(articles: list[Article], chance: random.Random) -> Iterator[Example]:
    half = _SENTENCES_OF_AN_ARTICLE // 2
    for corpus, count in _REWRITES.items():
        rows, language = table(f"rewrites/{corpus}.tsv"), corpus.endswith("ru")
        for start in chance.sample(range(0, len(rows) - 4, 4), count):
            # The Russian rows are sorted, so neighbours may be versions of one sentence.
            *run, lone = chance.sample(rows, 4) if language else rows[start : start + 4]
            run, number = run[: chance.randint(0, 3)], chance.randrange(len(articles))
            article = [row[language] for row in articles[number]]
            parts = [*article[half:-3], *(row["text_1"] for row in run), *article[-3:], lone["text_1"]]
            source, host = Text("source", paragraphs(parts)), Text("article", paragraphs(article[:half]))
            passages = [[row["text_2"] for row in taken] for taken in (run, [lone]) if taken]
            pupil = with_passages(host, passages, source, chance)
            yield Example(corpus, number // 20 % FOLDS, [pupil], [source], is_class=False)


def _pan() -> Iterator[Example]:
    """PAN's tuning half. Its documents are long, so they also show how much matches by chance."""
    chance = random.Random("pan")
    for pair in document_pairs(held_out=False):
        text, source = (read_document(path).text for path in (pair.document, pair.source))
        pupil, page = Text("document", text, {"source": pair.cases}), Text("source", source)
        fold = crc32(pair.source.name.encode()) % FOLDS
        yield Example(f"pan {pair.kind}", fold, [pupil], [page], is_class=False)
        if not pair.cases:
            yield Example(
                "pan spun", fold, [_with_spun_passages(pupil, page, chance)], [page], is_class=False
            )


def _with_spun_passages(host: Text, source: Text, chance: random.Random) -> Text:
    """Short passages of the source, as a careless article spinner leaves them."""
    reword, parts = Thesaurus([host.text, source.text]).reworded, sentences(source.text)
    runs = [some_in_a_row(parts, chance.randint(2, 5), chance) for _ in range(_SPUN_PASSAGES)]
    runs = [run for run in runs if len("".join(run)) >= _SHORTEST_SPUN]
    spun = [[reword(paragraphs(run), chance.uniform(*_SPUN_SHARES))] for run in runs]
    pupil = with_passages(host, spun, source, chance)
    starts = [source.text.find(run[0]) for run in runs]
    cases = [
        (*case[:2], start, source.text.find(run[-1], start) + len(run[-1]))
        for case, start, run in zip(pupil.cases[source.name], starts, runs, strict=True)
    ]
    return replace(pupil, cases={source.name: cases})
