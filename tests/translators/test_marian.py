import io
import json
import shutil

import pytest

from paraphrase.errors import ParaphraseError, ParaphraseWarning
from paraphrase.translators.hallucination import looks_invented
from paraphrase.translators.registry import make_translator

LESSONS = {
    "Суд арестовал мэра.": "The court arrested the mayor.",
    "Собака спит.": "The dog sleeps.",
    "ывап ролд": "I am sorry.",
}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A tiny Marian model that has learned `LESSONS` by heart."""
    torch, transformers, sentencepiece = map(pytest.importorskip, ["torch", "transformers", "sentencepiece"])
    folder, pieces = tmp_path_factory.mktemp("tiny"), io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*LESSONS, *LESSONS.values()]),
        model_writer=pieces,
        model_type="word",
        vocab_size=30,
        hard_vocab_limit=False,
        minloglevel=2,
    )
    (folder / "pieces.spm").write_bytes(pieces.getvalue())
    reader = sentencepiece.SentencePieceProcessor(model_proto=pieces.getvalue())
    tokens = [*map(reader.id_to_piece, range(len(reader))), "<pad>"]
    (folder / "tokens.json").write_text(json.dumps({token: number for number, token in enumerate(tokens)}))
    tokenizer = transformers.MarianTokenizer(
        *(str(folder / n) for n in ("pieces.spm",) * 2 + ("tokens.json",))
    )
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    config = transformers.MarianConfig(
        vocab_size=len(tokens),
        d_model=32,
        dropout=0.0,
        scale_embedding=True,
        pad_token_id=tokenizer.pad_token_id,
        decoder_start_token_id=tokenizer.pad_token_id,
        eos_token_id=tokenizer.eos_token_id,
        forced_eos_token_id=tokenizer.eos_token_id,
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
    )
    torch.manual_seed(0)
    network = transformers.MarianMTModel(config)
    batch = tokenizer(list(LESSONS), text_target=list(LESSONS.values()), padding=True, return_tensors="pt")
    optimiser = torch.optim.Adam(network.parameters(), lr=0.01)
    for _ in range(120):
        optimiser.zero_grad()
        network(**batch).loss.backward()
        optimiser.step()
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return f"marian:{folder}"


def test_a_text_is_translated_sentence_by_sentence(model):
    texts = ["Собака спит. Суд арестовал мэра.", "The cat sat", "* * *"]
    expected = ["The dog sleeps. The court arrested the mayor.", "The cat sat", "* * *"]
    assert make_translator(model).translate(texts) == expected


def test_an_invented_sentence_gives_way_to_the_gloss_even_from_the_cache(model):
    for _ in range(2):
        with pytest.warns(ParaphraseWarning, match="invented 1 sentence"):
            assert make_translator(model).translate(["ывап ролд"])[0].startswith("yvap rol")


def test_a_model_with_only_pytorch_weights_loads(model, tmp_path):
    import torch
    from safetensors.torch import load_file

    folder = shutil.copytree(model.removeprefix("marian:"), tmp_path / "old")
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    assert make_translator(f"marian:{folder}").translate(["Собака спит."]) == ["The dog sleeps."]


def test_a_folder_without_a_model_is_named(model, tmp_path):
    with pytest.raises(ParaphraseError, match="expected a Marian model"):
        make_translator(f"marian:{tmp_path}").translate(["Суд"])


@pytest.mark.parametrize(
    ("source", "english", "invented"),
    [
        ("Да.", "Yes.", False),
        ("Как бы не так", "No way", False),
        ("Бастрыкин", "Bastrykin", False),
        ("Le chat est sur la table", "The cat is on the table", False),
        ("Да.", "The Committee recommends that the State party take all necessary measures.", True),
        ("Суд арестовал мэра", "", True),
        (
            "Суд арестовал мэра города",
            "The court, the court, the court, the court, the court, the court",
            True,
        ),
        ("Полиция задержала пять участников акции протеста", "I don't know what you're talking about", True),
    ],
)
def test_signs_of_invention(source, english, invented):
    assert looks_invented(source, english) == invented


def test_real_translations_are_seldom_taken_for_invented(data):
    from training.data import corpora

    recorded = corpora.recorded_translations("yandex")
    texts = [first for first, _ in corpora.paraphraser("dev").pairs[::2]]
    assert sum(looks_invented(text, recorded[text]) for text in texts) < len(texts) / 100
