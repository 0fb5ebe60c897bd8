"""The `fast` model, and the pairs that it learns from."""

from pathlib import Path
from random import Random

from paraphrase.features.words.facts import Facts
from paraphrase.features.words.order import WordOrder
from paraphrase.models.fitting.from_recipe import fit_judge
from paraphrase.models.recipe import as_recipe
from paraphrase.pairs import Grade
from paraphrase.text.terms import content_terms
from training.data.corpora import Corpus, msrp, paraphraser, stsb, stsb_scored
from training.data.labelled import LANGUAGES, all_graded, labelled_parts, ready, sampled
from training.data.mined import some
from training.generated.pairing import reworded_changes
from training.pairs.shipping import ship

# More of these would cost accuracy on the dev parts of ParaPhraser and MSRP.
_OTHER_PAIRS = {"paws": 120, "rupaws": 100, "drills": 500, "generated": 100, "tatoeba": 100}
_OTHER_PAIRS |= {"notation": 250, "emoji": 200, "greetings": 100, "templates": 70, "roles": 250}


def clear_cases(first: str, second: str) -> Corpus:
    """STS-B's unrelated pairs and its paraphrases. Between those, its scale and MSRP's disagree."""
    pairs, scores = stsb_scored("train", first, second)
    unrelated = {pair for pair, score in zip(pairs, scores, strict=True) if score <= 1.5}
    corpus = stsb("train", first, second)
    return corpus.where(
        grade > 0 or pair in unrelated for pair, grade in zip(corpus.pairs, corpus.grades, strict=True)
    )


def changed_facts() -> Corpus:
    """Short generated pairs with a conflict that words alone can show, such as a number or a negation."""
    parts = labelled_parts("train")
    english, russian = (
        reworded_changes(code, "train", parts[f"tatoeba-{code}"].sample(600)) for code in LANGUAGES
    )
    corpus = parts["generated-en"] + parts["generated-ru"] + ready(english + russian)
    corpus = corpus.where(Facts().score(corpus.pairs)[:, Facts.columns.index("conflict")] > 0)
    return corpus.where(WordOrder().score(corpus.pairs)[:, WordOrder.columns.index("short_texts")] > 0)


def _other_questions() -> Corpus:
    """Questions that share a form ("How do I...") or nothing at all, as a pooled collection is full of."""
    parts, random = labelled_parts("train"), Random(0)
    pairs = []
    for name, count in (
        ("quora", 500),
        ("forums-en", 500),
        ("drills-ru", 300),
        ("tatoeba-en", 300),
        ("tatoeba-ru", 300),
    ):
        texts = sorted({text for pair in parts[name].pairs for text in pair[:1]})
        for place in some(list(range(len(texts))), count, random):
            # In alphabetical order, a text some way on opens with the same words.
            pairs.append((texts[place], texts[(place + random.choice([25, 60, 150, 999])) % len(texts)]))
    apart = [pair for pair in pairs if len(set(content_terms(pair[0])) & set(content_terms(pair[1]))) <= 1]
    return ready(all_graded(apart, Grade.NON_PARAPHRASE)) + sampled(parts, {"quora": 1200, "forums": 700})


def other_pairs() -> Corpus:
    """What the news corpora do not teach."""
    clear = ready(clear_cases("en", "en").sample(1000) + clear_cases("ru", "en").sample(300))
    return clear + changed_facts() + sampled(labelled_parts("train"), _OTHER_PAIRS)


def news_pairs() -> Corpus:
    """The whole train splits: once the settings are chosen, the dev parts are learned too."""
    return ready(paraphraser("train") + paraphraser("dev") + msrp("train") + msrp("dev"))


def training_pairs() -> Corpus:
    return news_pairs() + other_pairs() + _other_questions()


def build(out: Path) -> None:
    corpus = training_pairs()
    ship(fit_judge(as_recipe("fast"), corpus.pairs, corpus.grades), out)
