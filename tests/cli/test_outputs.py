"""No command writes over an input, a collection or a model, unless it keeps all that the file held."""

import os
import shutil
from pathlib import Path

import click
import pytest
from openpyxl import Workbook, load_workbook

from paraphrase.cli import main
from paraphrase.cli.outputs import OutputFile, OutputFolder
from tests.conftest import EXAMPLES

TESTS = Path(__file__).parents[1]
PAIRS = "text_1,text_2\na red car,a red van\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("data.tsv", "other.tsv", "model.svg", "recipe.toml"):
        shutil.copy(EXAMPLES / "labelled.tsv", name)
    shutil.copytree(EXAMPLES / "class", "class")
    shutil.copytree(TESTS / "models/cross-encoder-v1", "model")
    shutil.copytree(TESTS / "search/collection-v1/texts", "kept")
    Path("link.tsv").symlink_to("data.tsv")
    Path("shortcut").symlink_to("kept")
    Path("class/linked.txt").symlink_to("../other.tsv")
    os.link("data.tsv", "hard.tsv")
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        *((f"evaluate data.tsv -o {name}", "is the input") for name in ("data.tsv", "link.tsv", "hard.tsv")),
        ("evaluate link.tsv -o class/../data.tsv", "is the input"),
        ("evaluate other.tsv --recipe fast --test data.tsv -o data.tsv", "is the input"),
        ("evaluate data.tsv --recipe recipe.toml -o recipe.toml --format csv", "is the input"),
        ("ablate data.tsv -o data.tsv", "is the input"),
        ("ablate model.svg --plot model.svg", "is the input"),
        ("ablate data.tsv --plot new.svg -o ./new.svg --format csv", "the same place"),
        ("classify data.tsv --unsure 2 -o data.tsv", "is the input"),
        ("classify data.tsv --translator memory:other.tsv -o other.tsv", "is the input"),
        ("find data.tsv -o data.tsv", "is the input"),
        ("find other.tsv --against data.tsv --dedupe -o link.tsv", "is the input"),
        ("find data.tsv --against link.tsv --dedupe -o data.tsv", "is the input"),
        ("scan class -o class/pupil-1.txt", "is the input"),
        ("scan class -o other.tsv", "is the input"),
        ("scan class --ignore data.tsv -o data.tsv", "is the input"),
        ("scan class --keep-in new -o new", "is the input"),
        ("collection list kept -o shortcut/collection.sqlite --format csv", "part of a collection"),
        ("compare one two -o kept/collection.sqlite --format csv", "part of a collection"),
        ("classify data.tsv --model model -o model/model.json", "part of a model"),
        ("features data.tsv -o model/sources/cross-encoder/encoders.json", "part of a model"),
        ("train data.tsv -o model/sources", "part of a model"),
        ("train data.tsv -o data.tsv", "holds the input"),
        ("train model/sources/cross-encoder/encoders.json -o model", "holds the input"),
        ("train data.tsv -o kept", "other than a model"),
        *((f"classify data.tsv -o out.{end}", "cannot be written as") for end in ("xls", "ODS", "tsv.gz")),
        ("classify data.tsv -o missing/out.tsv", "does not exist"),
    ],
)
def test_a_harmful_output_is_refused_and_nothing_changes(line, message, folder, run):
    before = contents(folder)
    assert message in run(*line.split(), fails=True).stderr
    assert contents(folder) == before


@pytest.mark.parametrize("flags", ["out", "out.txt", "out.xls --format tsv", "kept/out.tsv", "bleu"])
def test_a_harmless_output_may_be_written_again(flags, folder, run):
    for _ in range(2):
        run("features", "-", "--toolkit", "bleu", "-o", *flags.split(), stdin=PAIRS)
    assert Path(flags.split()[0]).read_text("utf-8-sig").startswith("text_1\ttext_2\tbleu")


def test_the_file_behind_standard_input_is_an_input(folder, monkeypatch):
    with Path("data.tsv").open() as file, pytest.raises(click.ClickException, match="is the input"):
        monkeypatch.setattr("sys.stdin", file)
        main.main(["features", "-", "-o", "data.tsv"], standalone_mode=False)


def test_parquet_names_its_extra_before_the_work(folder, run, monkeypatch):
    monkeypatch.setattr("paraphrase.errors.find_spec", lambda _: None)
    assert '"parquet" extra' in run("evaluate", "absent.tsv", "-o", "out.parquet", fails=True).stderr


def test_an_input_that_is_its_own_output_keeps_its_title_and_form(tmp_path, run):
    path = tmp_path / "pairs.csv"
    path.write_bytes("Отчёт за март\r\n\r\nТекст 1;Текст 2\r\nкрасный дом;красный дом\r\n".encode("cp1251"))
    line = ("features", path, "--toolkit", "difflib", "--encoding", "cp1251", "-o", path)
    assert "would lose" in run(*line, "--format", "tsv", fails=True).stderr
    run(*line)
    expected = "Отчёт за март\r\n\r\nТекст 1;Текст 2;difflib.ratio\r\nкрасный дом;красный дом;1.0\r\n"
    assert path.read_bytes() == expected.encode("cp1251")


def test_a_read_only_file_is_not_replaced(folder, run, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _: Path(path).name != "other.tsv")  # Root may write any.
    assert "is read-only" in run("features", "data.tsv", "-o", "other.tsv", fails=True).stderr


def test_a_workbook_deduplicated_in_place_keeps_its_other_sheets(tmp_path, run):
    book, path = Workbook(), tmp_path / "book.xlsx"
    rows = [("Дата", "Обращение"), ("1 мая", "Где мой заказ?"), ("2 мая", "Не приходит письмо с кодом")]
    for row in (*rows, ("3 мая", "Где мой заказ?")):
        book.active.append(row)
    book.create_sheet("Read me").append(["Exported on Monday."])
    book.save(path)
    run("find", path, "--dedupe", "--model", "fast", "-o", path)
    assert [list(sheet.values) for sheet in load_workbook(path)] == [rows, [("Exported on Monday.",)]]


def commands(group=main):
    for command in group.commands.values():
        yield from commands(command) if isinstance(command, click.Group) else [command]


@pytest.mark.parametrize("command", list(commands()), ids=lambda command: command.name)
def test_every_output_of_every_command_comes_under_the_rule(command, folder):
    """A new flag that writes a file must be an `OutputFile`, or be named here as one that only reads."""
    reading = {"--ignore", "--recipe", "--token-file"}
    for option in (one for one in command.params if isinstance(one, click.Option)):
        if isinstance(option.type, OutputFile | OutputFolder):
            context = click.Context(command)
            context.params = {one.name: None for one in command.params} | {
                option.name: Path("model/model.json")
            }
            with context, pytest.raises(ValueError, match="part of a model"):
                command.callback(**context.params)
        elif "FILE" in (option.metavar or "") or "-o" in option.opts:
            assert option.opts[0] in reading
