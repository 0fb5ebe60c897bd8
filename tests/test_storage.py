from types import SimpleNamespace

import pytest

from paraphrase.storage import cached, replacing


def read_number(path):
    return int(path.read_text())


@pytest.fixture
def builds(tmp_path, monkeypatch):
    monkeypatch.setenv("PARAPHRASE_CACHE", str(tmp_path / "cache"))
    paths = []
    return paths, lambda path: (paths.append(path), path.write_text("7"))


def test_a_cached_file_is_built_once_and_again_when_damaged(builds, tmp_path):
    paths, build = builds
    assert [cached("number", build, read_number) for _ in range(2)] == [7, 7] and len(paths) == 1
    (tmp_path / "cache" / "number").write_text("seven")
    assert cached("number", build, read_number) == 7 and len(paths) == 2


def test_a_cache_that_cannot_be_written_is_done_without(builds, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert cached("number", builds[1], read_number) == 7


def test_a_failed_write_leaves_the_earlier_folder(tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "earlier").touch()
    with pytest.raises(OSError, match="full"), replacing(tmp_path / "model") as draft:
        draft.mkdir()
        raise OSError("full")
    assert [path.name for path in sorted(tmp_path.rglob("*"))] == ["model", "earlier"]


@pytest.mark.parametrize(("platform", "is_private"), [("win32", False), ("linux", True)])
def test_a_draft_s_folder_is_private_only_where_the_file_will_not_inherit_that(
    platform, is_private, tmp_path, monkeypatch
):
    (tmp_path / "ordinary").mkdir(), (tmp_path / "private").mkdir(0o700)
    monkeypatch.setattr("paraphrase.storage.sys", SimpleNamespace(platform=platform))
    with replacing(tmp_path / "result.csv") as draft:
        draft.touch()
        assert (
            draft.parent.stat().st_mode
            == (tmp_path / ("private" if is_private else "ordinary")).stat().st_mode
        )


def test_a_file_may_have_the_longest_name(tmp_path):
    path = tmp_path / f"{'я' * 125}.csv"
    with replacing(path) as draft:
        draft.write_text("kept")
    assert path.read_text() == "kept"
