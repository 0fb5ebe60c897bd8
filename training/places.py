"""Where the steps write, under a checkout or under a folder that is laid out like one."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
WORK = Path("build/training")


def place(out: Path, shipped: Path) -> Path:
    """Where the file or folder that the package has at `shipped` is written."""
    path = out / shipped.relative_to(ROOT)
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def work_file(out: Path, name: str) -> Path:
    return place(out, ROOT / WORK / name)
