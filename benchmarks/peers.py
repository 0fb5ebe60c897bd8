"""The sentence-transformers models that people use today.

As a script, it scores a TSV file at the library's defaults: python -m benchmarks.peers NAME BACKEND FILE
"""

import sys
from pathlib import Path

PEERS = {
    "cosine peer": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "cross-encoder peer": "cross-encoder/stsb-roberta-base",
}


def load_peer(name, **settings):
    """A function from pairs to scores."""
    from sentence_transformers import CrossEncoder, SentenceTransformer

    if name == "cross-encoder peer":
        return CrossEncoder(PEERS[name], **settings).predict
    model = SentenceTransformer(PEERS[name], **settings)

    def cosines(pairs):
        first, second = (model.encode([pair[side] for pair in pairs]) for side in (0, 1))
        return model.similarity_pairwise(first, second).float().numpy()

    return cosines


if __name__ == "__main__":
    name, backend, file = sys.argv[1:]
    lines = Path(file).read_text(encoding="utf-8").splitlines()[1:]
    print(*load_peer(name, backend=backend)([tuple(line.split("\t")) for line in lines]), sep="\n")
