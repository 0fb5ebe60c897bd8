"""See `download`."""

from paraphrase.server.tables.download import write_without as write_without
