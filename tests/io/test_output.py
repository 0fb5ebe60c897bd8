import io
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from openpyxl import load_workbook

from paraphrase.errors import ParaphraseError, ParaphraseWarning
from paraphrase.io.tables.options import FORMATS
from paraphrase.io.tables.output import table_writer
from paraphrase.io.tables.pair_table import open_pairs

HEADER = ["text_1", "text_2"]


def write(rows, output=None, format=None, header=HEADER):
    with table_writer(header, output, format) as writer:
        writer.write(rows)


@pytest.mark.filterwarnings("ignore:a spreadsheet")
@pytest.mark.parametrize("format", FORMATS)
def test_what_is_written_reads_back_the_same(format, tmp_path):
    generator, path = random.Random(0), tmp_path / f"out.{format}"
    pieces = [*'""\t\t\n\r,; яa=\x01', "007", "_x000D_", "#N/A", "😀"]
    for _ in range(10 if format in ("xlsx", "parquet") else 200):
        rows = [
            ["".join(generator.choices(pieces, k=generator.randrange(6))) for _ in HEADER] for _ in range(8)
        ]
        rows = [row for row in rows if "".join(row).strip()]
        write(rows, path)
        with open_pairs(path) as table:
            assert (table.header, [row.cells for row in table]) == (HEADER, rows)


def test_a_file_gets_a_byte_order_mark_and_a_pipe_plain_utf8(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdout", pipe := io.TextIOWrapper(io.BytesIO(), "ascii"))
    for output in (None, tmp_path / "out"):
        write([["мэр", np.float32(0.1)]], output)
    assert pipe.buffer.getvalue() == "text_1\ttext_2\nмэр\t0.1\n".encode()
    assert (tmp_path / "out").read_bytes() == b"\xef\xbb\xbf" + pipe.buffer.getvalue()


def test_a_console_shows_what_it_can(monkeypatch):
    class Terminal(io.BytesIO):
        def isatty(self):
            return True

    monkeypatch.setattr("sys.stdout", console := io.TextIOWrapper(Terminal(), "cp866"))
    write([["мэр", "é"]])
    console.flush()
    assert console.buffer.getvalue().decode("cp866").splitlines()[1] == "мэр\t\\xe9"


@pytest.mark.parametrize("format", FORMATS)
def test_a_failure_leaves_the_old_file(format, saved):
    path = saved("old")
    with pytest.raises(KeyboardInterrupt), table_writer(HEADER, path, format) as writer:
        writer.write([["a", "b"]])
        raise KeyboardInterrupt
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_the_output_may_be_the_input(saved):
    path = saved("a b\tc d\n" * 2000)
    with open_pairs(path) as table, table_writer(table.header, path, None) as writer:
        writer.write(row.cells for row in table)
    assert path.read_text("utf-8-sig") == "text_1\ttext_2\n" + "a b\tc d\n" * 2000


def test_a_missing_folder_is_refused_before_any_work(tmp_path):
    with pytest.raises(ParaphraseError, match="does not exist"):
        table_writer(HEADER, tmp_path / "missing" / "out.tsv", None).__enter__()


@pytest.mark.skipif(os.name != "posix", reason="needs /dev")
def test_a_descriptor_is_written_to_and_not_replaced(saved):
    with saved("before\n").open("a+") as file:
        write([], Path(f"/dev/fd/{file.fileno()}"))
        file.seek(0)
        assert file.read() == "before\ntext_1\ttext_2\n"


def test_formulas_stay_text_in_xlsx(tmp_path):
    write([["=1+1", 0.5]], tmp_path / "out.xlsx")
    cells = load_workbook(tmp_path / "out.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1", "s"), (0.5, "n")]


def test_formulas_in_tsv_are_kept_with_one_warning(capsys):
    with pytest.warns(ParaphraseWarning, match="'=A1'") as caught:
        write([["-1", "-"], [-1e-9, "=A1"], ["@b", "+c"]])
    assert len(caught) == 1
    assert capsys.readouterr().out.endswith("\t=A1\n@b\t+c\n")


def test_xlsx_refuses_what_it_cannot_hold(tmp_path, monkeypatch):
    with pytest.raises(ParaphraseError, match=r"line 2: .*32,767"):
        write([["a" * 32_768, "b"]], tmp_path / "out.xlsx")
    monkeypatch.setattr("paraphrase.io.tables.workbook.writing.MAX_SHEET_ROWS", 2)
    with pytest.raises(ParaphraseError, match=r"line 3: .*2 rows"):
        write([["a", "b"]] * 2, tmp_path / "out.xlsx")


def test_repeated_names_lose_nothing_in_json(capsys):
    write([[1, 2, 3]], format="jsonl", header=["a", "a", "a_2"])
    assert capsys.readouterr().out == '{"a": 1, "a_3": 2, "a_2": 3}\n'


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize(("format", "rows"), [("tsv", 5000), ("jsonl", 5000), ("xlsx", 5000), ("xlsx", 1)])
def test_a_full_disk_gets_one_line_that_names_the_file(format, rows, tmp_path):
    import resource

    (tmp_path / "in.tsv").write_text("a red car\ta red van\n" * rows)
    result = subprocess.run(
        [
            sys.executable,
            "-B",
            "-m",
            "paraphrase",
            "features",
            "in.tsv",
            "--toolkit",
            "bleu",
            "-o",
            f"out.{format}",
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)),
    )
    assert re.fullmatch(rf"Error: \S*out\.{format}: .*\n", result.stderr)
    assert [path.name for path in tmp_path.iterdir()] == ["in.tsv"]


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="needs a list of the open files")
@pytest.mark.parametrize("command", ["classify --model fast", "features --toolkit bleu"])
def test_the_input_is_closed_before_the_output_replaces_it(command, run, saved, monkeypatch):
    def replace_as_windows_does(draft, target):
        if target in {link.resolve() for link in Path("/proc/self/fd").iterdir()}:
            raise PermissionError(13, "Access is denied")
        draft.rename(target)

    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    path = saved("a red car\ta red van\n")
    run(*command.split(), path, "-o", path)
    assert path.read_text(encoding="utf-8-sig").startswith("text_1\ttext_2\t")
