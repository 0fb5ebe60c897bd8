"""Every step of `python -m training`, with what it reads and makes. Paths are from the checkout's root."""

from dataclasses import dataclass

from paraphrase.encoders.text_encoder import DEFAULT_ENCODER
from paraphrase.networks.cross_encoder.tuned import ENGLISH_ENCODER, MULTILINGUAL_ENCODER
from training.pairs.teacher import TEACHER
from training.places import WORK


@dataclass(frozen=True)
class Step:
    """`build` names a function of the output's root, and `arguments` go before that.

    `code` and `data` are files or folders, the latter under the corpora's. A step reads all that the steps
    which it comes `after` have made.
    """

    build: str
    makes: tuple[str, ...]
    code: tuple[str, ...]
    data: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    encoders: tuple[str, ...] = ()
    arguments: tuple[str, ...] = ()


_MODELS = "paraphrase/models/shipped"
_PAIR_DATA = ("clinc150", "essays/rewrites.jsonl", "intents", "msrp", "multipit", "parallel/sentences.tsv")
_PAIR_DATA += ("paraphraser", "paws", "quora", "rewrites", "rupaws", "sick", "stsb", "xnli")
_PAIR_CODE = ("training/data", "training/generated", "training/planted", "paraphrase/text")


def _cross_encoder(route: str, encoder: str) -> Step:
    return Step(
        "training.pairs.networks:build_cross_encoder",
        (f"{_MODELS}/default/sources/cross-encoder/{route}.safetensors",),
        ("training/pairs/networks.py", "paraphrase/networks/cross_encoder/training.py"),
        after=("mixtures",),
        encoders=(encoder,),
        arguments=(route,),
    )


STEPS = {
    "mixtures": Step(
        "training.pairs.mixtures:build",
        tuple(f"{WORK}/{name}.jsonl" for name in ("head", "english", "multilingual")),
        (*_PAIR_CODE, "training/pairs/lessons.py", "training/pairs/mixtures.py"),
        _PAIR_DATA,
        encoders=(TEACHER, DEFAULT_ENCODER),
    ),
    "head": Step(
        "training.pairs.networks:build_head",
        ("paraphrase/networks/alignment/shipped/head.safetensors",),
        (
            "training/pairs/networks.py",
            "paraphrase/networks/alignment/network.py",
            "paraphrase/networks/alignment/training.py",
        ),
        after=("mixtures",),
        encoders=(DEFAULT_ENCODER,),
    ),
    "english": _cross_encoder("english", ENGLISH_ENCODER),
    "multilingual": _cross_encoder("multilingual", MULTILINGUAL_ENCODER),
}
