import os
import textwrap

import pytest
from click.testing import CliRunner

from paraphrase.cli import main
from paraphrase.errors import ParaphraseError, ParaphraseWarning
from paraphrase.search import scan
from tests.search.writers import write_docx, write_html, write_pdf, write_text

TAKEN = "The harbour at Lindisholm was dredged in 1874 so that steamers could unload coal at any tide."
NEXT = "Fishermen complained that the mud had smothered their oyster beds, and petitioned the admiralty."
SOURCE = f"Gulls nest on the cliffs in May. {TAKEN} {NEXT} Nothing came of it until the railway arrived."
RUSSIAN = "Большинство яблонь не может плодоносить, если насекомые не принесут им пыльцу другого сорта."
ENGLISH = "Most apple trees cannot produce fruit unless insects bring them pollen from a different variety."
BEFORE, AFTER = "My aunt keeps a small bakery in the north.", "She gets up at four to light the ovens."
SPLIT = (
    "The harbour at Lindisholm was dredged in 1874. This was so that steamers could unload coal at any tide."
)
REWORDED = "In 1874 they dredged Lindisholm harbour, which let steamers unload their coal whatever the tide."


def found(document, source, model="fast", **options):
    result = scan(document, source, model=model, **options)
    return [
        (
            one.kind,
            result.texts[one.document][one.start : one.end],
            result.texts[one.source][one.source_start : one.source_end],
        )
        for one in result.passages
    ]


def run(*arguments):
    return CliRunner().invoke(main, ["scan", "--model", "fast", *map(str, arguments)])


@pytest.mark.parametrize("model", ["fast", "default"])
@pytest.mark.parametrize(
    ("copy", "original"),
    [
        (TAKEN, TAKEN),
        (TAKEN.upper(), TAKEN),
        (TAKEN.replace("1874", "1902"), TAKEN),
        (TAKEN.replace("Lindisholm", "Portavon"), TAKEN),
        (TAKEN.replace("was", "was not"), TAKEN),
        (
            "Steamers at any tide could coal unload so that in 1874 the harbour dredged was at Lindisholm.",
            TAKEN,
        ),
        (REWORDED, TAKEN),
        (SPLIT, TAKEN),
        (f"{TAKEN[:-1]}, but f{NEXT[1:]}", f"{TAKEN} {NEXT}"),
        (TAKEN.translate(str.maketrans("aeo", "аео")), TAKEN),
        ("\u200b".join(TAKEN), TAKEN),
        (textwrap.fill(TAKEN, 45).replace("\n", "\r\n"), TAKEN),
        (RUSSIAN.translate(str.maketrans("аеосур", "aeocyp")), RUSSIAN),
        (
            "Если насекомые не приносят пыльцы иного сорта, большая часть яблонь плодоносить не может.",
            RUSSIAN,
        ),
    ],
)
def test_one_reused_sentence_is_found_with_its_offsets(copy, original, model, write):
    document = write("essay.txt", f"{BEFORE}\r\n\r\n{copy} {AFTER}")
    assert found(document, write("source.txt", f"{SOURCE}\n\n{RUSSIAN}"), model) == [
        ("reuse", copy, original)
    ]


def test_a_russian_translation_of_an_english_source_is_found(write):
    document = write(
        "essay.txt", f"Мой дед держал пасеку под Рязанью. {RUSSIAN} Мёд мы продавали по субботам."
    )
    assert found(document, write("source.txt", f"{SOURCE} {ENGLISH}"), "default") == [
        ("reuse", RUSSIAN, ENGLISH)
    ]


@pytest.mark.parametrize(
    "shared",
    [
        "The remainder of this paper is organized as follows.",
        "The rest of this report is structured in the following way.",
        "There are many reasons why I disagree with this opinion.",
        "Итак, мы рассмотрели основные точки зрения на этот вопрос.",
        "In conclusion, it can be said that there are many advantages and disadvantages.",
        "Thank you for your time, and I look forward to hearing from you soon.",
        "Работа состоит из введения, двух глав, заключения и списка использованной литературы.",
        "Photosynthesis and Chlorophyll.",
    ],
)
def test_stock_phrases_and_titles_are_not_matches(shared, write):
    assert (
        found(write("essay.txt", f"{BEFORE} {shared} {AFTER}"), write("source.txt", f"{shared} {SOURCE}"))
        == []
    )


@pytest.mark.parametrize("model", ["fast", "default"])
def test_writing_on_the_same_subject_is_not_reuse(model, write):
    own = "Lindisholm is a quiet harbour today. Steamers stopped calling long ago, and the coal yard is gone."
    assert found(write("essay.txt", own), write("source.txt", SOURCE), model) == []


@pytest.mark.parametrize(
    ("name", "writer"),
    [
        ("a.docx", write_docx),
        ("a.html", write_html),
        ("a.pdf", write_pdf),
        ("a.md", write_text),
        ("utf16.TXT", lambda path, paragraphs: write_text(path, paragraphs, "utf-16", "\r")),
        ("cp1251", lambda path, paragraphs: write_text(path, paragraphs, "cp1251", "\r")),
    ],
)
def test_every_format_gives_the_same_passage(name, writer, write, tmp_path):
    writer(tmp_path / name, [BEFORE, RUSSIAN, AFTER])
    assert found(tmp_path / name, write("source.txt", f"{SOURCE} {RUSSIAN}")) == [("reuse", RUSSIAN, RUSSIAN)]


def test_markdown_offsets_point_into_the_file(write):
    marked_up = TAKEN.replace("harbour", "[harbour](https://example.org/a/long/address)").replace(
        "coal", "**coal**"
    )
    text = f"# Notes\r\n{marked_up}\r\n- {AFTER}"
    (passage,) = scan(write("essay.md", text), write("source.txt", SOURCE), model="fast").passages
    assert (text[passage.start : passage.end], passage.probability) == (marked_up, 1)


@pytest.mark.parametrize(
    ("name", "text", "kinds"),
    [
        ("a.txt", f'As one guide says, "{TAKEN}" {AFTER}', ["quotation"]),
        ("a.txt", f"«{TAKEN} {NEXT}» [2] {AFTER}", ["quotation"]),
        ("a.txt", f"“{TAKEN}” {NEXT}", ["quotation", "reuse"]),
        ("a.txt", f'A stray " mark, and "another.\n\n{TAKEN} So "there".', ["reuse"]),
        ("a.md", f"As Kerr writes:\n\n> {TAKEN}\n\n{AFTER}", ["quotation"]),
        ("a.html", f"<p>{BEFORE}<blockquote><p>{TAKEN} (Kerr, 1990)</blockquote>", ["quotation"]),
        ("a.txt", f"{BEFORE}\n\nСписок литературы\n1. {TAKEN} Oxford, 1990.", ["references"]),
        ("a.txt", f"Sources\n{NEXT}", ["reuse"]),
    ],
)
def test_quotations_and_references_are_counted_apart(name, text, kinds, write):
    (result,) = scan(write(name, text), write("source.txt", SOURCE), model="fast").documents
    assert [passage.kind for passage in result.passages] == kinds
    shares = {
        "reuse": result.share,
        "quotation": result.quotation_share,
        "references": result.references_share,
    }
    assert {kind for kind, share in shares.items() if share} == set(kinds)


def test_quotation_marks_copied_with_their_surroundings_do_not_excuse_it(write):
    text = f'{TAKEN} "{NEXT}" {ENGLISH}'
    assert found(write("essay.txt", text), write("source.txt", text)) == [("reuse", text, text)]


def test_a_repeated_sentence_is_matched_through_the_whole_source(write):
    text = " ".join([TAKEN] * 40)
    assert found(write("essay.txt", text), write("source.txt", text)) == [("reuse", text, text)]


def test_a_hundred_copies_are_all_shown_without_a_warning(write, recwarn):
    results = scan([write(f"{number}.txt", SOURCE) for number in range(100)], model="fast").documents
    assert {(one.share, len(one.by_source)) for one in results} == {(1, 99)}
    assert not recwarn


def test_the_cap_on_sources_is_told(write):
    sources = [write(f"{number}.txt", TAKEN) for number in range(120)]
    with pytest.warns(ParaphraseWarning, match="100 files or more"):
        assert len(found(write("essay.txt", TAKEN), sources)) == 101


def test_a_class_is_checked_against_itself_and_ranked(write, tmp_path):
    for name, text in {"a": f"{BEFORE} {TAKEN}", "b": TAKEN, "c": f"{ENGLISH} {ENGLISH}"}.items():
        write(f"class/{name}.txt", text)
    results = scan([tmp_path / "class", tmp_path / "class/../class/a.txt"], model="fast").documents
    assert [(one.name[-5], [source[-5] for source in one.by_source], one.share) for one in results] == [
        ("b", ["a"], 1),
        ("a", ["b"], len(TAKEN) / len(BEFORE + TAKEN)),
        ("c", [], 0),
    ]


def test_a_document_among_its_sources_does_not_match_itself(write, tmp_path):
    write("other.txt", BEFORE)
    assert found(write("essay.txt", SOURCE), tmp_path) == []


def test_text_taken_from_two_sources_counts_once(write):
    (result,) = scan(
        write("essay.txt", TAKEN), [write("a.txt", SOURCE), write("b.txt", TAKEN)], model="fast"
    ).documents
    assert (result.share, list(result.by_source.values())) == (1, [1, 1])


def test_ignored_text_is_neither_matched_nor_counted(write, tmp_path):
    write("a.txt", f"{TAKEN} {ENGLISH} {NEXT}")
    write("b.txt", f"{TAKEN} {ENGLISH} {NEXT}")
    result = scan(tmp_path, ignore=write("task.txt", f"Discuss: {ENGLISH}"), model="fast")
    assert [one.share for one in result.documents] == [1, 1]
    assert [result.texts[one.document][one.start : one.end] for one in result.passages] == [TAKEN, NEXT] * 2


def test_an_unreadable_file_is_named_and_the_rest_go_on(write, tmp_path):
    write_pdf(tmp_path / "scan.pdf", [""])
    with pytest.warns(ParaphraseWarning, match=r"scan\.pdf: holds no text"):
        result = scan(
            [tmp_path / "scan.pdf", write("essay.txt", TAKEN)], write("source.txt", SOURCE), model="fast"
        )
    assert [one.share for one in result.documents] == [1]
    assert list(result.unread) == [str(tmp_path / "scan.pdf")]


def test_nothing_to_compare_is_an_error_not_a_clean_result(write, tmp_path):
    essay = write("essay.txt", TAKEN)
    (tmp_path / "empty").mkdir()
    for sources, cause in [
        (None, "nothing to check"),
        (tmp_path / "empty", "nothing to check"),
        ("typo", "no such file"),
    ]:
        with pytest.raises(ParaphraseError, match=cause):
            scan(essay, sources, model="fast")


def test_the_command_takes_many_sources_after_one_flag(write):
    essay, clean = write("essay.txt", f"{BEFORE} {TAKEN}"), write("clean.txt", AFTER)
    sources = write("a.txt", ENGLISH), write("b.txt", RUSSIAN), write("c.txt", TAKEN)
    assert run(essay, "--sources", *sources).stdout.splitlines() == [
        "document\tstart\tend\tsource\tsource_start\tsource_end\tprobability",
        f"{essay}\t43\t{43 + len(TAKEN)}\t{sources[2]}\t0\t{len(TAKEN)}\t1.0",
    ]
    assert run("--sources", *sources, "--summary", clean, essay).stdout.splitlines() == [
        "document\tsource\tshare",
        f"{essay}\t{sources[2]}\t{len(TAKEN) / len(BEFORE + TAKEN):.6f}",
        f"{clean}\t\t0.0",
    ]


def test_the_command_tells_of_quotations_and_never_overwrites_an_input(write):
    essay, source = write("essay.html", f"Kerr says <q>{TAKEN}</q>"), write("source.txt", SOURCE)
    result = run(essay, "--sources", source)
    assert len(result.stdout.splitlines()) == 1
    assert "matched quotations and references are not counted" in result.stderr
    assert "would be overwritten" in run(essay, "--sources", source, "--html", essay).stderr


@pytest.mark.parametrize("flag", ["-o", "--html"])
def test_no_file_of_a_scanned_folder_is_overwritten(flag, write, tmp_path):
    essay = write("class/a.txt", TAKEN)
    write("class/b.txt", SOURCE)
    assert "would be overwritten" in run(tmp_path / "class", flag, essay).stderr
    assert essay.read_text() == TAKEN


def test_the_page_and_the_table_cannot_share_a_file(write, tmp_path):
    result = run(
        write("a.txt", TAKEN), write("b.txt", SOURCE), "--html", tmp_path / "x", "-o", tmp_path / "x"
    )
    assert "the same place" in result.stderr
    assert not (tmp_path / "x").exists()


@pytest.mark.parametrize("summary", [[], ["--summary"], ["--by-writer"]])
@pytest.mark.parametrize("table", ["out.tsv", "out.csv", "out.jsonl", "out.json", "out.xlsx"])
def test_a_second_run_leaves_out_and_replaces_the_results_of_the_first(table, summary, write, tmp_path):
    write("a.txt", TAKEN), write("b.txt", SOURCE)
    command = tmp_path, *summary, "--html", tmp_path / "report.html", "-o", tmp_path / table
    run(*command)
    first = (tmp_path / "report.html").read_text()
    (tmp_path / "report.html").write_text(first.replace("Who shares", "Stale"))
    second = run(*command)
    assert (second.exit_code, second.stderr.count("the result of an earlier scan")) == (0, 2)
    assert (tmp_path / "report.html").read_text() == first


def test_a_file_name_that_is_not_utf8_is_shown_with_escapes(write, tmp_path):
    try:
        write(os.fsdecode("Эссе.txt".encode("cp1251")), TAKEN), write(os.fsdecode(b"\xff.txt"), "")
    except (OSError, UnicodeError):
        pytest.skip("the file system takes only Unicode names")
    write("b.txt", SOURCE)
    result = run(tmp_path, "--html", tmp_path / "report.html")
    assert r"\xdd\xf1\xf1\xe5.txt" in result.stdout
    assert r"\xff.txt: holds no text" in (tmp_path / "report.html").read_text()


def test_a_trick_is_told_in_the_result_the_command_and_the_page(write):
    essay, source = write("essay.txt", "\u2061".join(SOURCE)), write("source.txt", SOURCE)
    result = scan(essay, source, model="fast")
    (document,) = result.documents
    (trick,) = document.tricks
    assert (document.share, document.passages[0].manner) == (1, "verbatim")
    assert "invisible characters" in trick
    assert trick in result.to_html()
    assert trick in run(essay, "--sources", source).stderr


@pytest.mark.parametrize("model", ["overlap_model", "neural_model"])
def test_a_users_own_model_judges_the_sentences(model, request, write):
    copy = f"{TAKEN.replace('1874', '1902')} {NEXT}"
    essay, source = write("essay.txt", f"{BEFORE} {copy}"), write("source.txt", SOURCE)
    assert found(essay, source, request.getfixturevalue(model)) == [("reuse", copy, f"{TAKEN} {NEXT}")]
