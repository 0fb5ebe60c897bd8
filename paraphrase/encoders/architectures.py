"""Where each family of encoders keeps its weights. These families run without torch."""

from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Architecture:
    """Names of the modules in one layer, and of the classification head's two linear maps."""

    layer: str = "encoder.layer.{}."
    query: str = "attention.self.query"
    key: str = "attention.self.key"
    value: str = "attention.self.value"
    attention_output: str = "attention.output.dense"
    attention_norm: str = "attention.output.LayerNorm"
    expand: str = "intermediate.dense"
    contract: str = "output.dense"
    output_norm: str = "output.LayerNorm"
    positions_follow_padding: bool = False
    relative_positions: bool = False
    head: tuple[str, str, str] = ("bert.pooler.dense", "tanh", "classifier")


_BERT = Architecture()
_ROBERTA = replace(
    _BERT, positions_follow_padding=True, head=("classifier.dense", "tanh", "classifier.out_proj")
)
ARCHITECTURES = {
    "bert": _BERT,
    "roberta": _ROBERTA,
    "xlm-roberta": _ROBERTA,
    "distilbert": Architecture(
        layer="transformer.layer.{}.",
        query="attention.q_lin",
        key="attention.k_lin",
        value="attention.v_lin",
        attention_output="attention.out_lin",
        attention_norm="sa_layer_norm",
        expand="ffn.lin1",
        contract="ffn.lin2",
        output_norm="output_layer_norm",
        head=("pre_classifier", "relu", "classifier"),
    ),
    "deberta-v2": Architecture(
        query="attention.self.query_proj",
        key="attention.self.key_proj",
        value="attention.self.value_proj",
        relative_positions=True,
        head=("pooler.dense", "gelu", "classifier"),
    ),
}


def architecture_of(config: dict[str, Any]) -> Architecture | None:
    """None for another family, or for a variant that the graph does not reproduce."""
    architecture = ARCHITECTURES.get(config.get("model_type", ""))
    if architecture is None or config.get("hidden_act", config.get("activation")) != "gelu":
        return None
    if not architecture.relative_positions:
        return architecture if config.get("position_embedding_type", "absolute") == "absolute" else None
    is_third_version = (
        config.get("relative_attention")
        and config.get("share_att_key")
        and config.get("position_buckets", 0) > 0
        and config.get("norm_rel_ebd") == "layer_norm"
        and all(term in config.get("pos_att_type", "") for term in ("c2p", "p2c"))
        and not config.get("conv_kernel_size")
        and config.get("embedding_size", config["hidden_size"]) == config["hidden_size"]
    )
    return architecture if is_third_version else None
