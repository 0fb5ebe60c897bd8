"""The retrieval step: for each sentence of the documents, the most similar sentences of the sources."""

from paraphrase.search.retrieval.candidates import CandidateIndex, Candidates
from paraphrase.text.ragged import Ids

_CANDIDATES = 16


def candidate_texts(index: CandidateIndex, asked: Ids, offered: Ids) -> Candidates:
    """Pairs of distinct texts, by their places in the index, with the likeliest partner of each first."""
    return index.candidates(asked, offered, _CANDIDATES)
