"""WordNet 3.0 as an index of arrays: facts about one word, and measures for many word pairs at once."""

from paraphrase.text.knowledge.wordnet.lookup import are_antonyms, are_synonyms, base_form, part_of_speech
from paraphrase.text.knowledge.wordnet.similarity import word_similarity

__all__ = ["are_antonyms", "are_synonyms", "base_form", "part_of_speech", "word_similarity"]
