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
