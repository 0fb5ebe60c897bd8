"""Whom `scan` accuses and what it finds, on texts that nothing was fitted or tuned on.

python -m benchmarks.scan.quality [--model M]... [--only TEST]... [--index DIR]

The model `copydetect` is the peer, and is installed apart.
"""

import argparse
from functools import partial

from benchmarks.scan import classes, sources
from benchmarks.scan.detectors import by_copydetect, by_scan
from paraphrase.encoders.cache import on_disk

TESTS = {
    test.__name__: test
    for test in (
        *(classes.honest, classes.left_out_topics, classes.pairs_alone),
        *(classes.rewrites, classes.lone_rewrites, classes.thirds, classes.rings),
        *(sources.translations, sources.essays_as_sources, sources.short_answers, sources.pan),
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model", action="append", help="default: default, fast and copydetect")
    parser.add_argument("--only", action="append", choices=TESTS)
    parser.add_argument("--index", metavar="DIR", help="keeps the sentences' encodings between runs")
    flags = parser.parse_args()
    with on_disk(flags.index):
        for model in flags.model or ["default", "fast", "copydetect"]:
            detect = by_copydetect if model == "copydetect" else partial(by_scan, model)
            for test in flags.only or TESTS:
                for name, figure in TESTS[test](detect):
                    print(model, name, figure, sep="\t", flush=True)


if __name__ == "__main__":
    main()
