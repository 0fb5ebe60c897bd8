"""How much input is accepted. Each limit is far above real files, and keeps time and memory bounded."""

import zipfile
from pathlib import Path
from typing import IO

from paraphrase.errors import file_error
from paraphrase.messages import Message

MAX_ROW_CHARACTERS = 4_000_000
MAX_COLUMNS = 16_384
MAX_NESTING = 100
MAX_UNPACKED_BYTES = 500_000_000
# Gzip is read as a stream, so it may unpack to any size that real text would.
MAX_GZIP_RATIO = 500

# Excel's own.
MAX_SHEET_ROWS = 1_048_576
MAX_SHEET_CELL = 32_767


def check_unpacked_size(
    archive: str | Path | IO[bytes], name: str | None = None, limit: int = MAX_UNPACKED_BYTES
) -> None:
    """Refuse a zip archive (xlsx, docx, odt) that is damaged or unpacks to over `limit` bytes.

    The sizes that the archive declares are enough: `zipfile` never reads past them.
    """
    try:
        with zipfile.ZipFile(archive) as opened:
            size = sum(member.file_size for member in opened.infolist())
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        cause = Message("damaged: it cannot be opened as a zip archive; save it again, or ask for a new copy")
        raise file_error(name or str(archive), cause) from None
    if size > limit:
        cause = Message("unpacks to {size:,} bytes; the limit is {limit:,}", size=size, limit=limit)
        raise file_error(name or str(archive), cause)
