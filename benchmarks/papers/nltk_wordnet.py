"""nltk's own reader over the same WordNet files: the yardstick for the index's values and its speed."""

import warnings
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetICCorpusReader

from paraphrase.text.knowledge.wordnet.compiler import data_folder


class _EnglishReader(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """The multilingual map would need a download."""


def nltk_wordnet(scratch: Path) -> tuple[Any, Any]:
    """The reader and the Brown information content. nltk seeks by byte, so its copy has LF line ends."""
    for file in [*(data_folder() / "wordnet-3.0").iterdir(), data_folder() / "wordnet_ic" / "ic-brown.dat"]:
        (scratch / file.name).write_bytes(file.read_bytes().replace(b"\r\n", b"\n"))
    nltk.data.path.append(str(scratch))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        reader = _EnglishReader(str(scratch), None)
    return reader, WordNetICCorpusReader(str(scratch), r".*\.dat").ic("ic-brown.dat")
