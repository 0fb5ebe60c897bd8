"""The pairs that the classifiers of `small` and `default` are fitted on, which their networks never saw."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paraphrase.features.feature_set import FeatureSet
from paraphrase.features.neural.alignment import SHIPPED_HEAD
from paraphrase.features.neural.cross_encoder import CrossEncoder
from paraphrase.models.fitting.from_recipe import features_for
from paraphrase.models.recipe import as_recipe
from paraphrase.pairs import Floats, Grade, Grades, Pair
from training.data import corpora
from training.data.corpora import Corpus
from training.data.labelled import labelled_parts, ready
from training.data.small_changes import assorted_edits
from training.pairs.lessons import planted_corpora
from training.pairs.networks import ENCODERS, tuned_encoder
from training.places import place, work_file

# The most pairs of each dev part. Their balance sets what a probability means across kinds of text.
SIZES = {"paraphraser": 1100, "msrp": 700, "paws": 450, "rupaws": 600, "quora": 1500, "stsb": 1000}
SIZES |= {"multipit": 550, "unseen": 400, "planted": 800, "requests": 300, "intents": 200}
SIZES |= {"generated": 900, "generated-mixed": 250, "forums": 400, "forums-mixed": 80}
SIZES |= {"translators": 80, "tatoeba": 150, "simplified": 50, "translated": 150, "reworded": 150}
SIZES |= {"retranslated": 100, "notation": 280, "roles": 120, "changes": 300, "emoji": 80}
SIZES |= {"greetings": 100, "templates": 30}
# The cross-encoders are slow, so the stage above them makes do with fewer.
LAST_STAGE_SIZES = {"paraphraser": 850, "msrp": 500, "paws": 220, "rupaws": 280, "quora": 650, "stsb": 120}
LAST_STAGE_SIZES |= {"stsb-en-en": 350, "multipit": 350, "unseen": 220, "planted": 350, "planted-mixed": 200}
LAST_STAGE_SIZES |= {"requests": 140, "intents": 80, "generated": 200, "generated-mixed": 60, "forums": 130}
LAST_STAGE_SIZES |= {"forums-mixed": 30, "translators": 60, "tatoeba": 70, "simplified": 20, "translated": 70}
LAST_STAGE_SIZES |= {"reworded": 70, "retranslated": 80, "notation": 50, "roles": 40, "changes": 50}
LAST_STAGE_SIZES |= {"emoji": 40, "greetings": 30, "templates": 20, "assorted": 740}
_SAMPLED_PAIRS = 3


@cache
def _dev_parts() -> dict[str, Corpus]:
    fields = {f"unseen-{field}": ready(corpus) for field, corpus in corpora.unseen("dev").items()}
    edits = assorted_edits()
    assorted = ready(Corpus(edits.pairs, Grade.PARAPHRASE * ~edits.changes_meaning))
    return labelled_parts("dev") | planted_corpora("dev") | fields | {"assorted": assorted}


def held_out_parts(model: str) -> dict[str, Corpus]:
    """A size is for the part of that name, or for each whose name begins with it and a hyphen."""
    sizes = SIZES if model == "small" else LAST_STAGE_SIZES
    parts = {
        name: corpus.sample(min(size, _SAMPLED_PAIRS) if corpora.is_sample() else size)
        for name, corpus in _dev_parts().items()
        if (size := sizes.get(name, sizes.get(name.partition("-")[0])))
    }
    # The cross-encoders learn from these, but the head does not.
    return parts | ({"spare-msrp": labelled_parts("train")["spare-msrp"]} if model == "small" else {})


def features_of(model: str, out: Path) -> FeatureSet:
    """With the networks that earlier steps wrote."""
    features = features_for(as_recipe(model), classes=3)
    head: Any = features.toolkits["alignment"]
    head.load(place(out, SHIPPED_HEAD))
    head.refers_to_shipped = True
    if isinstance(toolkit := features.toolkits.get("cross-encoder"), CrossEncoder):
        toolkit.tuned = {route: tuned_encoder(route, out) for route in ENCODERS}
    return features


@dataclass(frozen=True)
class HeldOut:
    """Each pair's features and grade, and the name of the part that it is from."""

    pairs: list[Pair]
    table: Floats
    grades: Grades
    parts: NDArray[np.str_]

    @classmethod
    def read(cls, model: str, out: Path, without: str = "") -> "HeldOut":
        with np.load(work_file(out, f"{model}.npz")) as stored:
            kept = {name: part[stored["parts"] != without] for name, part in stored.items()}
        return cls(**kept | {"pairs": list(map(tuple, kept["pairs"].tolist()))})


def build(model: str, out: Path) -> None:
    parts = held_out_parts(model)
    held = Corpus.joined(parts.values())
    names = np.repeat(list(parts), list(map(len, parts.values())))
    table = features_of(model, out).table(held.pairs)
    np.savez_compressed(
        work_file(out, f"{model}.npz"), pairs=held.pairs, table=table, grades=held.grades, parts=names
    )
