"""The sentence-transformers models that people use today.

As a script, it scores a TSV file at the library's defaults: python -m benchmarks.peers NAME FILE [FOLDER]
With a folder it uses the ONNX back end, and keeps the exported model there.
"""

import sys
from pathlib import Path

PEERS = {
    "cosine peer": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "cross-encoder peer": "cross-encoder/stsb-roberta-base",
}


def load_peer(name, onnx_folder=None):
    """A function from pairs to scores."""
    from sentence_transformers import CrossEncoder, SentenceTransformer

    kind = CrossEncoder if name == "cross-encoder peer" else SentenceTransformer
    if onnx_folder and not Path(onnx_folder).exists():
        kind(PEERS[name], backend="onnx").save_pretrained(onnx_folder)
    model = kind(onnx_folder, backend="onnx") if onnx_folder else kind(PEERS[name])

    def cosines(pairs):
        first, second = (model.encode([pair[side] for pair in pairs]) for side in (0, 1))
        return model.similarity_pairwise(first, second).float().numpy()

    return model.predict if kind is CrossEncoder else cosines


if __name__ == "__main__":
    name, file, *folder = sys.argv[1:]
    lines = Path(file).read_text(encoding="utf-8").splitlines()[1:]
    print(*load_peer(name, *folder)([tuple(line.split("\t")) for line in lines]), sep="\n")
