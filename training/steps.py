"""Every step of `python -m training`, with what it reads and makes. Paths are from the checkout's root."""

from dataclasses import dataclass
from typing import Any

from paraphrase.encoders.text_encoder import DEFAULT_ENCODER
from paraphrase.networks.cross_encoder.tuned import ENGLISH_ENCODER, MULTILINGUAL_ENCODER
from training.pairs.teacher import TEACHER
from training.places import WORK
from training.resources.gloss import LABSE


@dataclass(frozen=True)
class Step:
    """`build` names a function of the output's root, and `arguments` go before that.

    `code` and `data` are files or folders, the latter under the corpora's. A step reads all that the steps
    which it comes `after` have made. One that `is_frozen` never writes into the package: users' stored
    models read its file from there, and must score as they did.
    """

    build: str
    makes: tuple[str, ...]
    code: tuple[str, ...]
    data: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    encoders: tuple[str, ...] = ()
    arguments: tuple[str, ...] = ()
    is_frozen: bool = False


_MODELS = "paraphrase/models/shipped"
_PAIR_DATA = ("clinc150", "essays/rewrites.jsonl", "intents", "msrp", "multipit", "parallel/sentences.tsv")
_PAIR_DATA += ("paraphraser", "paws", "quora", "rewrites", "rupaws", "sick", "stsb", "xnli")
_PAIR_CODE = ("training/data", "training/generated", "training/planted", "paraphrase/text")
_SCORING = (*_PAIR_CODE, "paraphrase/features")
_LONG_TEXT = "paraphrase/models/scoring/long_text"
_CHANGES_DATA = ("essays/rewrites.jsonl", "parallel/sentences.tsv")
_CHANGES_CODE = tuple(f"training/changes/{name}.py" for name in ("documents", "edits", "examples"))
_CHANGES_CODE += tuple(f"{_LONG_TEXT}/{name}.py" for name in ("terms", "aligner", "word_evidence"))
_CLASSIFIERS = "training/pairs/classifiers.py"
_ANSWERS = "paraphrase/search/duplicates/answers"
_FAQ_CODE = ("training/resources/faqs.py", "training/resources/token_similarity.py")


def _mixture(network: str) -> Step:
    return Step(
        "training.pairs.mixtures:build",
        (f"{WORK}/{network}.jsonl",),
        (*_PAIR_CODE, "training/pairs/lessons.py", "training/pairs/mixtures.py"),
        _PAIR_DATA,
        encoders=(TEACHER, DEFAULT_ENCODER),
        arguments=(network,),
    )


def _cross_encoder(route: str, encoder: str) -> Step:
    return Step(
        "training.pairs.networks:build_cross_encoder",
        (f"{_MODELS}/default/sources/cross-encoder/{route}.safetensors",),
        ("training/pairs/networks.py", "paraphrase/networks/cross_encoder/training.py"),
        after=(f"{route}-mixture",),
        encoders=(encoder,),
        arguments=(route,),
    )


def _model(name: str, build: str, *code: str, **rest: Any) -> Step:
    return Step(
        f"training.pairs.{build}",
        (f"{_MODELS}/{name}/model.json", f"{_MODELS}/{name}/weights.safetensors"),
        (f"paraphrase/models/recipes/{name}.toml", "paraphrase/models/fitting/learners.py", *code),
        **rest,
    )


def _held_out(name: str, *after: str) -> Step:
    return Step(
        "training.pairs.held_out:build",
        (f"{WORK}/{name}.npz",),
        (*_SCORING, "training/pairs/held_out.py"),
        (*_PAIR_DATA, "unseen"),
        after,
        (DEFAULT_ENCODER,),
        (name,),
    )


def _passage_weights(model: str, *networks: str) -> Step:
    return Step(
        "training.changes.passages:build",
        (f"{_LONG_TEXT}/shipped/{model}.json",),
        (*_CHANGES_CODE, "training/changes/passages.py", f"{_LONG_TEXT}/weights.py"),
        _CHANGES_DATA,
        after=("diff-words", *networks, model),
        arguments=(model,),
    )


STEPS = {
    "gloss-neighbours": Step(
        "training.resources.gloss.vectors:build",
        (f"{WORK}/gloss-neighbours.npz",),
        ("training/resources/gloss/vectors.py", "training/resources/gloss/vocabulary.py"),
        encoders=(LABSE,),
        is_frozen=True,
    ),
    "gloss": Step(
        "training.resources.gloss.lexicon:build",
        ("paraphrase/translators/gloss.tsv.gz",),
        ("training/resources/gloss", "training/data/corpora.py", "paraphrase/text/knowledge/acronyms.tsv"),
        ("msrp", "paraphraser", "sick", "stsb"),
        after=("gloss-neighbours",),
        is_frozen=True,
    ),
    "lsa": Step(
        "training.resources.lsa:build",
        ("paraphrase/text/knowledge/lsa.npz",),
        ("training/resources/lsa.py", "training/data/corpora.py", "paraphrase/text/terms.py"),
        ("msrp", "paraphraser", "sick", "stsb"),
        is_frozen=True,
    ),
    "word-vectors": Step(
        "training.resources.word_vectors:build",
        ("paraphrase/text/knowledge/word_vectors.npz",),
        ("training/resources/word_vectors.py", "paraphrase/features/words/lexical/reading.py"),
        encoders=(DEFAULT_ENCODER,),
        is_frozen=True,
    ),
    "token-similarity": Step(
        "training.resources.token_similarity:build",
        ("paraphrase/search/retrieval/token_similarity.safetensors",),
        _FAQ_CODE,
        ("clinc150", "intents"),
        encoders=(DEFAULT_ENCODER,),
    ),
    "answers": Step(
        "training.resources.answers:build",
        (f"{_ANSWERS}/rules.safetensors",),
        (
            *(*_FAQ_CODE, "training/resources/answers.py"),
            *(f"{_ANSWERS}/{name}.py" for name in ("faq", "fitting", "shortlists", "term_weights")),
        ),
        ("clinc150", "intents"),
        encoders=(DEFAULT_ENCODER,),
    ),
    **{f"{network}-mixture": _mixture(network) for network in ("head", "english", "multilingual")},
    "head": Step(
        "training.pairs.networks:build_head",
        ("paraphrase/networks/alignment/shipped/head.safetensors",),
        (
            "training/pairs/networks.py",
            "paraphrase/networks/alignment/network.py",
            "paraphrase/networks/alignment/training.py",
        ),
        after=("head-mixture",),
        encoders=(DEFAULT_ENCODER,),
    ),
    "english": _cross_encoder("english", ENGLISH_ENCODER),
    "multilingual": _cross_encoder("multilingual", MULTILINGUAL_ENCODER),
    "fast": _model(
        "fast",
        "fast:build",
        *_SCORING,
        "training/pairs/fast.py",
        data=_PAIR_DATA,
        encoders=(DEFAULT_ENCODER,),
    ),
    "stacked": _model(
        "stacked",
        "stacked:build",
        *(*_SCORING, "training/pairs/fast.py", "training/pairs/stacked.py", "paraphrase/networks/bpd_ide"),
        data=_PAIR_DATA,
        encoders=(DEFAULT_ENCODER,),
    ),
    "scan": Step(
        "training.reuse.judges:build",
        tuple(
            f"paraphrase/search/reuse/judging/weights/{name}.safetensors" for name in ("encoder", "lexical")
        ),
        (
            *("training/reuse", "training/data/essay_sets.py", "training/data/pan.py"),
            *(
                "paraphrase/search/reuse/matching",
                "paraphrase/search/reuse/judging/evidence.py",
                "paraphrase/search/reuse/judging/file_pairs.py",
                "paraphrase/search/reuse/judging/sentence_pairs.py",
                "paraphrase/search/reuse/judging/runs.py",
                "paraphrase/search/reuse/judging/survey.py",
                "paraphrase/search/reuse/judging/ties.py",
                "paraphrase/search/reuse/judging/word_order.py",
                "paraphrase/search/retrieval/ngrams.py",
            ),
        ),
        ("essays", "pan13", "parallel/sentences.tsv", "rewrites"),
        encoders=(DEFAULT_ENCODER,),
    ),
    "small-features": _held_out("small", "head"),
    "small": _model(
        "small", "classifiers:build_small", _CLASSIFIERS, after=("head-mixture", "head", "small-features")
    ),
    "default-features": _held_out("default", "head", "english", "multilingual"),
    "default": _model(
        "default",
        "classifiers:build_default",
        _CLASSIFIERS,
        after=(
            *("english-mixture", "multilingual-mixture", "head", "english", "multilingual"),
            *("small", "default-features"),
        ),
    ),
    "diff-words": Step(
        "training.changes.words:build",
        (f"{_LONG_TEXT}/shipped/words.safetensors",),
        (*_CHANGES_CODE, "training/changes/words.py"),
        _CHANGES_DATA,
    ),
    "diff-fast": _passage_weights("fast"),
    "diff-small": _passage_weights("small", "head"),
    "diff-default": _passage_weights("default", "head", "english", "multilingual"),
    "deleting": Step(
        "training.resources.deleting:build",
        ("paraphrase/search/duplicates/deleting.safetensors",),
        (
            *("training/resources/deleting.py", "training/data/pools.py", "training/data/desks"),
            "paraphrase/search/duplicates/evidence.py",
        ),
        ("clinc150", "intents", "paraphraser", "quora"),
        after=("head", "fast", "small"),
        encoders=(DEFAULT_ENCODER,),
    ),
}
