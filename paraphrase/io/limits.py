"""How much input is accepted. Each limit is far above real files, and keeps time and memory bounded."""

MAX_ROW_CHARACTERS = 4_000_000
MAX_COLUMNS = 16_384
MAX_NESTING = 100
MAX_UNPACKED_BYTES = 500_000_000
# Gzip is read as a stream, so it may unpack to any size that real text would.
MAX_GZIP_RATIO = 500

# Excel's own.
MAX_SHEET_ROWS = 1_048_576
MAX_SHEET_CELL = 32_767
