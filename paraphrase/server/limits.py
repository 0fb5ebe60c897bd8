"""How much the server accepts. docs/api.md states each limit."""

from dataclasses import dataclass

DAY = 24 * 3600


@dataclass(frozen=True)
class Limits:
    json_bytes: int = 10_000_000
    texts_a_request: int = 2_000
    waiting_requests: int = 256
    stalled_seconds: int = 60

    upload_bytes: int = 2_000_000_000
    unpacked_bytes: int = 4_000_000_000
    files: int = 5_000
    scan_characters: int = 30_000_000
    diff_bytes: int = 100_000_000

    table_bytes: int = 30_000_000
    unpacked_table_bytes: int = 100_000_000
    table_rows: int = 100_000

    unfinished_jobs: int = 20
    job_seconds: int = 365 * DAY
