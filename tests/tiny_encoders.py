"""Encoders small enough to build in a test, with a tokenizer of single letters."""

import string

import pytest

_LETTERS = string.ascii_lowercase + string.digits + "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *_LETTERS, *(f"##{letter}" for letter in _LETTERS)]
_SIZES = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 64}
_SETTINGS = {
    "deberta-v2": {
        "relative_attention": True,
        "share_att_key": True,
        "position_buckets": 32,
        "norm_rel_ebd": "layer_norm",
        "pos_att_type": ["p2c", "c2p"],
        "position_biased_input": False,
        "pooler_hidden_size": 32,
    },
    "distilbert": {"hidden_dim": 64},
    "electra": {"embedding_size": 16},
}


def build_encoder(folder, model_type, labels=None, seed=0):
    torch = pytest.importorskip("torch", reason="needs the neural extra")
    transformers = pytest.importorskip("transformers", reason="needs the neural extra")
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

    torch.manual_seed(seed)
    settings = (
        _SIZES | _SETTINGS.get(model_type, {}) | ({"id2label": dict(enumerate(labels))} if labels else {})
    )
    config = transformers.AutoConfig.for_model(
        model_type, vocab_size=len(_VOCABULARY), pad_token_id=0, initializer_range=0.15, **settings
    )
    kind = transformers.AutoModelForSequenceClassification if labels else transformers.AutoModel
    kind.from_config(config).save_pretrained(folder)

    tokenizer = Tokenizer(models.WordPiece({token: number for number, token in enumerate(_VOCABULARY)}))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder
