"""Going: its callers are moving to `paraphrase.encoders.cache`."""

from paraphrase.encoders.disk import Row  # noqa: F401


class IndexFolder:
    def __init__(self, folder: None = None) -> None:
        pass
