"""Every toolkit, by the name that recipes and flags use."""

from collections.abc import Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from paraphrase.errors import ParaphraseError
from paraphrase.features.toolkit import ScoringToolkit
from paraphrase.networks.rivals.registry import RIVALS


@dataclass(frozen=True)
class Toolkit:
    """Where a toolkit's class is, so that it is imported only when used.

    A `translated` toolkit reads English, and runs once for each translation engine. A `neural` one runs an
    encoder. `pinned` names settings that the toolkit works out from the machine, and that a model must keep.
    `arguments` go before the settings, where one class serves several toolkits.
    """

    location: str
    translated: bool = False
    neural: bool = False
    pinned: tuple[str, ...] = ()
    arguments: tuple[str, ...] = ()


TOOLKITS = {
    "bleu": Toolkit("paraphrase.features.kravchenko.bleu:Bleu"),
    "difflib": Toolkit("paraphrase.features.kravchenko.sequence_matcher:SequenceRatio", translated=True),
    "dkpro": Toolkit("paraphrase.features.kravchenko.dkpro:DKPro", translated=True),
    "semilar": Toolkit("paraphrase.features.kravchenko.semilar:Semilar", translated=True, pinned=("parse",)),
    "li": Toolkit("paraphrase.features.kravchenko.li:Li", translated=True),
    "umbc": Toolkit("paraphrase.features.kravchenko.umbc:Umbc", translated=True),
    "contrast": Toolkit("paraphrase.features.kravchenko.contrast:Contrast", translated=True),
    "lexical": Toolkit("paraphrase.features.words.lexical:Lexical"),
    "facts": Toolkit("paraphrase.features.words.facts:Facts"),
    "order": Toolkit("paraphrase.features.words.order:WordOrder"),
    "alignment": Toolkit("paraphrase.features.neural.alignment:Alignment", neural=True),
    "cosine": Toolkit("paraphrase.features.neural.cosine:Cosine", neural=True),
    "bertscore": Toolkit("paraphrase.features.neural.bertscore:BertScore", neural=True),
    "bpd-ide": Toolkit("paraphrase.features.neural.bpd_ide:BPDIDEToolkit", neural=True),
    "cross-encoder": Toolkit("paraphrase.features.neural.cross_encoder:CrossEncoder", neural=True),
    **{
        name: Toolkit("paraphrase.features.neural.rivals:RivalToolkit", neural=True, arguments=(name,))
        for name in RIVALS
    },
}


DEFAULT_TOOLKITS = ("bleu", "difflib", "dkpro", "lexical")


def toolkit_named(name: str) -> Toolkit:
    if name not in TOOLKITS:
        raise ParaphraseError(f"unknown toolkit {name!r}; expected one of {', '.join(TOOLKITS)}")
    return TOOLKITS[name]


def make_toolkit(name: str, settings: Mapping[str, Any]) -> ScoringToolkit:
    entry = toolkit_named(name)
    toolkit_class = resolve_name(entry.location)
    try:
        toolkit: ScoringToolkit = toolkit_class(*entry.arguments, **settings)
    except TypeError as error:
        raise ParaphraseError(f"bad settings for the toolkit {name}: {error}") from error
    return toolkit
