import random
from zipfile import BadZipFile

import pytest

from benchmarks.papers.nltk_wordnet import nltk_wordnet
from paraphrase.storage import cache_folder
from paraphrase.text.grid import WordGrid
from paraphrase.text.knowledge.wordnet import (
    are_antonyms,
    are_synonyms,
    base_form,
    similarity,
    taxonomy,
    word_similarity,
)
from paraphrase.text.knowledge.wordnet.index import INDEX_FILE, Index, index
from paraphrase.text.knowledge.wordnet.lookup import senses
from paraphrase.text.ragged import Ragged

WORDS = "dog cats geese bank ran buy sold president mayors fire leaves axes better quickly man plane".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def nltk_data(tmp_path_factory):
    return nltk_wordnet(tmp_path_factory.mktemp("wordnet"))


@pytest.fixture(scope="module")
def synset_numbered(nltk_data):
    """A synset's number is its place in the data files."""
    reader, _ = nltk_data
    places = []
    for part, name in zip("nvar", ["noun", "verb", "adj", "adv"], strict=True):
        with reader.open(f"data.{name}") as file:
            places += [(part, int(line[:8])) for line in file.read().splitlines() if line[0] != " "]
    return lambda number: reader.synset_from_pos_and_offset(*places[number])


def families(numbers, seed):
    """Groups of 12 synsets: strangers, and relatives with their shared ancestors, where the ties are."""
    rng, ancestors = random.Random(seed), index().ancestors
    owners = ancestors.owners
    for _ in range(15):
        yield rng.sample(numbers, 12)
        lineage = [
            number for number in ancestors[rng.choice(numbers)].tolist() if number < len(ancestors) - 1
        ]
        relatives = owners[ancestors.values == rng.choice(lineage[:4])].tolist()
        yield lineage[:1] + rng.choices(lineage, k=4) + rng.choices(relatives, k=7)


@pytest.mark.parametrize("kind", ["nouns", "verbs", "several parents"])
def test_synset_measures_equal_nltk(kind, nltk_data, synset_numbered):
    numbers = {
        "nouns": range(82_115),
        "verbs": range(82_115, 95_882),
        "several parents": (index().least_depth != index().most_depth).nonzero()[0][:5000].tolist(),
    }[kind]
    groups = [[str(number) for number in group] for group in families(numbers, kind)]
    grid = WordGrid([(group, group) for group in groups])
    synsets = Ragged.of([[int(word)] for word in grid.words])
    pairs = [
        (synset_numbered(int(a)), synset_numbered(int(b))) for group in groups for a in group for b in group
    ]
    assert taxonomy.path(grid, synsets).tolist() == [a.path_similarity(b) for a, b in pairs]
    assert taxonomy.wu_palmer(grid, synsets).tolist() == [a.wup_similarity(b) for a, b in pairs]
    assert taxonomy.lin(grid, synsets).tolist() == [
        0 if a.name() == b.name() == "entity.n.01" else a.lin_similarity(b, nltk_data[1]) for a, b in pairs
    ]


def test_a_word_has_the_senses_that_nltk_finds(nltk_data, synset_numbered):
    reader, _ = nltk_data
    stems = random.Random(0).sample(sorted(reader.all_lemma_names()), 300)
    for word in [*WORDS, "", "s", "zyrian", *(stem + end for stem in stems for end in ("", "s", "ed", "er"))]:
        assert set(map(synset_numbered, senses(word))) == set(reader.synsets(word)), word


def test_words_are_as_alike_as_their_closest_senses(nltk_data):
    reader, brown = nltk_data
    pairs = [(first, second) for first in WORDS for second in WORDS if first != second]
    synsets = [
        [(a, b) for part in "nv" for a in reader.synsets(first, part) for b in reader.synsets(second, part)]
        for first, second in pairs
    ]
    assert word_similarity(pairs, similarity.lin).tolist() == [
        max((a.lin_similarity(b, brown) for a, b in candidates), default=0) for candidates in synsets
    ]
    assert word_similarity(pairs, similarity.path).tolist() == [
        max((a.path_similarity(b) for a, b in candidates), default=0) for candidates in synsets
    ]


@pytest.mark.parametrize(
    ("measure", "expected"),
    [(similarity.path, 0.2), (similarity.wu_palmer, 0.857143), (similarity.lin, 0.876801)],
)
def test_dog_and_cat_have_their_published_values(measure, expected):
    assert word_similarity([("dog", "cat")], measure)[0] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("first", "second", "synonyms", "antonyms"),
    [
        ("cars", "automobile", True, False),
        ("won", "loses", False, True),
        ("forbid", "allowed", False, True),
        ("guilty", "innocent", False, True),
        ("dog", "cat", False, False),
        ("дом", "дом", False, False),
    ],
)
def test_synonyms_and_antonyms_hold_both_ways_and_in_any_inflection(first, second, synonyms, antonyms):
    assert are_synonyms(first, second) == are_synonyms(second, first) == synonyms
    assert are_antonyms(first, second) == are_antonyms(second, first) == antonyms
    assert word_similarity([(first, second)], similarity.antonymy)[0] == antonyms


@pytest.mark.parametrize("word", ["", "дом", "x" * 500, "dog\0"])
def test_an_unknown_word_is_its_own_base_form(word):
    assert base_form(word) == word


def test_a_damaged_index_is_not_read(tmp_path):
    index()
    content = bytearray((cache_folder() / INDEX_FILE).read_bytes())
    content[len(content) // 2] ^= 1
    (tmp_path / "index.npz").write_bytes(content)
    with pytest.raises(BadZipFile):
        Index(tmp_path / "index.npz")
