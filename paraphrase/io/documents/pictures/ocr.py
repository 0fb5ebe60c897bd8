"""Text recognition by the Tesseract program."""

import io
import os
import shutil
import subprocess
from typing import Any

_DOTS_PER_POINT = 300 / 72
_LONGEST_SIDE = 4000
_TIMEOUT_SECONDS = 300


def has_tesseract() -> bool:
    return shutil.which("tesseract") is not None


def recognise(page: Any) -> str:
    """The words that a PDFium page shows, or "" if Tesseract fails on it."""
    picture = io.BytesIO()
    scale = min(_DOTS_PER_POINT, _LONGEST_SIDE / max(page.get_size()))
    page.render(scale, grayscale=True).to_pil().save(picture, "PPM")
    try:
        return subprocess.run(
            # Mode 1 finds columns, and turns a page that was scanned sideways.
            ["tesseract", "stdin", "stdout", "-l", "rus+eng", "--psm", "1", "--dpi", "300"],
            input=picture.getvalue(),
            capture_output=True,
            check=True,
            timeout=_TIMEOUT_SECONDS,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # Its threads cost more than they save.
        ).stdout.decode(errors="replace")
    except subprocess.SubprocessError:
        return ""
