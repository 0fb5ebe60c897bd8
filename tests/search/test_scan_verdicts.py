"""Rewording is found, and writers who only share a topic or a quotation are not accused."""

import pytest

from paraphrase.search import scan

SOURCE = [
    "The glacier above the village began to retreat in the dry summers after the war.",
    "Meltwater gathered behind a ridge of loose gravel and formed a deep lake.",
    "Engineers warned that a landslide could send a wave over the ridge and drown the valley.",
    "In the end a tunnel was drilled through the rock to lower the water by twenty metres.",
]
REWORDED = [
    "After the war, dry summers made the glacier over the settlement start shrinking.",
    "A deep lake built up as the melting ice collected behind a bank of rubble.",
    "Experts cautioned that a rockfall might push a wave across the bank and flood the valley.",
    "Eventually the level was brought down twenty metres by boring a tunnel.",
]
RUSSIAN = [
    "Ледник над деревней начал отступать в засушливые послевоенные годы.",
    "Талая вода скопилась за грядой рыхлого гравия и образовала глубокое озеро.",
    "Инженеры предупреждали, что оползень может перебросить волну через гряду и затопить долину.",
    "В конце концов в скале пробили туннель и понизили уровень воды на двадцать метров.",
]
RUSSIAN_REWORDED = [
    "После войны несколько лет не было дождей, и лёд, нависавший над селом, стал таять.",
    "Вода от таяния собралась за непрочной каменной насыпью, так что возникло большое озеро.",
    "Специалисты опасались, что из-за обвала волна перехлестнёт насыпь и зальёт долину.",
    "Проблему решили, пробурив в горе туннель, после чего вода опустилась метров на двадцать.",
]
OWN = [
    "My uncle repairs accordions in a shed behind his house.",
    "Our goat once ate the postman's hat and half a parcel.",
    "Nobody in the choir could read music before last Easter.",
    "The night train to the coast smells of oranges and diesel.",
    "Grandmother keeps her buttons sorted by colour in jam jars.",
    "A heron stands on the bus shelter most mornings.",
    "The chess club meets above the fishmonger on Thursdays.",
    "We painted the rowing boat yellow by mistake.",
]
QUOTATION = "As Kerr put it, “A mountain keeps no promises to those who live beneath it” (Kerr, 1988)."


@pytest.fixture
def check(write, shipped):
    """Scans the sentences against those of one source."""

    def check(sentences, source=SOURCE, model="fast", **options):
        if model != "fast":
            shipped("small")  # Skips the test if the encoder cannot be had.
        paths = write("essay.txt", " ".join(sentences)), write("source.txt", " ".join(source))
        result = scan(*paths, model=model, **options)
        (document,) = result.documents
        text = result.texts[document.name]
        return document, [(one.kind, text[one.start : one.end]) for one in document.passages]

    return check


@pytest.mark.parametrize(
    ("copy", "source", "manner"),
    [
        (SOURCE, SOURCE, "verbatim"),
        (REWORDED, SOURCE, "reworded"),
        (RUSSIAN_REWORDED, RUSSIAN, "reworded"),
        (RUSSIAN, SOURCE, "translated"),
        (SOURCE, RUSSIAN, "translated"),
    ],
)
def test_a_run_of_sentences_is_one_passage_aligned_with_its_source(copy, source, manner, check):
    document, passages = check([OWN[0], *copy, OWN[1]], source, "default")
    assert passages == [("reuse", " ".join(copy))]
    (passage,) = document.passages
    assert passage.manner == manner
    assert [" ".join(source)[one.source_start : one.source_end] for one in passage.sentences] == source


def test_small_names_the_reuse_model_too(check):
    assert check(REWORDED, model="small")[0].passages == check(REWORDED, model="default")[0].passages != []


@pytest.mark.parametrize("between", [OWN[0], "So it goes."])
def test_unmatched_text_between_matches_is_not_counted(between, check):
    document, _ = check([*SOURCE[:2], between, *SOURCE[2:]])
    copied = sum(map(len, SOURCE))
    assert document.share == copied / (copied + len(between))


@pytest.mark.parametrize("model", ["fast", "default"])
def test_a_shared_quotation_does_not_anchor_a_passage(model, check):
    ours, theirs = "People should take better care of nature.", "We all ought to take more care of nature."
    document, passages = check([OWN[0], QUOTATION, ours], [OWN[1], QUOTATION, theirs], model)
    assert (document.share, passages) == (0, [("quotation", QUOTATION)])


def test_a_quotation_does_not_bridge_two_passages(check):
    quoted = f"“{SOURCE[1]}”"
    assert check([SOURCE[0], quoted, *SOURCE[2:]])[1] == [
        ("reuse", SOURCE[0]),
        ("quotation", quoted),
        ("reuse", " ".join(SOURCE[2:])),
    ]


def test_a_sentence_counts_once_though_it_is_quoted_from_one_source_and_copied_from_another(write):
    text = f"{SOURCE[0]} {QUOTATION} {SOURCE[1]}"
    sources = write("friend.txt", text), write("book.txt", f"{OWN[0]} {QUOTATION}")
    (document,) = scan(write("essay.txt", text), sources, model="fast").documents
    assert (document.share, document.quotation_share) == (1, 0)


def test_a_heading_does_not_turn_copied_prose_into_references(check):
    document, _ = check(["Sources\n\n", *(f"{one[:-1]} (Kerr, 1988).\n\n" for one in SOURCE)])
    assert document.share > 0.95
    assert document.references_share == 0


@pytest.mark.parametrize("copiers", [3, 8])
def test_a_source_that_many_pupils_copied_is_still_found(copiers, write):
    essays = [
        write(f"{number}.txt", " ".join([own, *SOURCE * (number < copiers)]))
        for number, own in enumerate(OWN)
    ]
    source = write("source.txt", " ".join(SOURCE))
    result = scan(essays, [*essays, source], model="fast")
    assert sum(one.by_source.get(str(source), 0) > 0.8 for one in result.documents) == copiers
    assert [set(group) for group in result.groups] == [{*map(str, essays[:copiers]), str(source)}]


@pytest.mark.parametrize("model", ["fast", "default"])
def test_a_lightly_reworded_assignment_is_still_ignored(model, check, write):
    task = write(
        "task.txt", "Explain how shrinking glaciers threaten the villages below them, and suggest remedies."
    )
    restated = "I will explain how the villages below shrinking glaciers are threatened and propose remedies."
    document, passages = check([restated, *SOURCE[:2]], [restated, *SOURCE], model, ignore=task)
    assert (document.share, passages) == (1, [("reuse", " ".join(SOURCE[:2]))])


def test_a_copied_story_counts_whole_with_its_dialogue(check):
    story = [
        part
        for own, said in zip(OWN, SOURCE * 2, strict=True)
        for part in (own, f"“{said}”", "He left.", "“No.”")
    ]
    assert check(story, story)[0].share == 1


@pytest.mark.parametrize("model", ["fast", "default"])
@pytest.mark.parametrize("count", [1, 2, 4])
@pytest.mark.parametrize("text", [SOURCE, RUSSIAN, OWN])
def test_a_short_document_that_is_all_copied_is_all_matched(text, count, model, check):
    assert check(text[:count], text[:count], model)[0].share == 1


def test_an_opening_sentence_is_not_matched_with_the_sources_title(check):
    opening = "Our class went to see a glacier last spring, and I want to tell its story."
    assert check([opening, *REWORDED], ["The story of the glacier\n\n", *SOURCE], "default")[1] == [
        ("reuse", " ".join(REWORDED))
    ]


def test_sentences_on_a_topic_are_not_matched_with_a_heading_in_the_source(check):
    essay = [
        "Grafting and pruning are good for apple trees.",
        "Pruning and grafting can make apple trees bear sooner.",
        "Grafting or pruning apple trees is best done in March.",
    ]
    source = [*SOURCE[:2], "\n\nPruning and grafting apple trees\n\n", *SOURCE[2:]]
    assert check([*OWN[:2], *essay, *OWN[2:]], source, "default")[1] == []
