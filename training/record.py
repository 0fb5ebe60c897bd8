"""What made a shipped folder: its `made.json` has an entry for each step that wrote there."""

import hashlib
import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

RECORD = "made.json"
_MODELS = Path("paraphrase/models/shipped")
_LIBRARIES = ("numpy", "onnxruntime", "scikit-learn", "torch")


def files_under(path: Path) -> list[Path]:
    found = path.rglob("*") if path.is_dir() else [path]
    return sorted(file for file in found if not file.is_dir() and "__pycache__" not in file.parts)


def digest(path: Path) -> str:
    """Of a file's or a folder's contents. Git may change a text file's line ends, so those do not count."""
    contents = hashlib.sha256()
    for file in files_under(path):
        contents.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return contents.hexdigest()[:16]


def record_of(made: str) -> Path:
    """A model has one record, whatever its own folders."""
    path = Path(made)
    is_of_model = path.is_relative_to(_MODELS)
    return (_MODELS / path.relative_to(_MODELS).parts[0] if is_of_model else path.parent) / RECORD


def read_record(file: Path) -> dict[str, Any]:
    return json.loads(file.read_bytes()) if file.exists() else {}


def entry(command: str, inputs: dict[str, str], made: dict[str, str]) -> dict[str, Any]:
    libraries = {name: version(name) for name in _LIBRARIES}
    return {"command": command, "inputs": inputs, "libraries": libraries, "made": made}


def write_record(file: Path, entries: dict[str, Any]) -> None:
    file.write_text(json.dumps(entries, indent=1, sort_keys=True) + "\n")
