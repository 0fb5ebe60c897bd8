"""The `paraphrase` command. A subcommand imports the library only when it runs, so --help is instant."""

import click

from paraphrase.cli.ablate import ablate
from paraphrase.cli.classify import classify
from paraphrase.cli.collection import collection
from paraphrase.cli.compare import compare
from paraphrase.cli.diff import diff
from paraphrase.cli.evaluate import evaluate
from paraphrase.cli.features import features
from paraphrase.cli.find import find
from paraphrase.cli.messages import PlainErrors
from paraphrase.cli.scan import scan
from paraphrase.cli.serve import serve
from paraphrase.cli.topics import topics
from paraphrase.cli.train import train
from paraphrase.version import __version__


@click.group(
    "paraphrase",
    cls=PlainErrors,
    commands=[
        classify,
        compare,
        diff,
        train,
        evaluate,
        ablate,
        features,
        find,
        topics,
        scan,
        collection,
        serve,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110, "show_default": True},
)
@click.version_option(__version__, prog_name="paraphrase")
def main() -> None:
    """Detect paraphrases and reused text in Russian and English.

    Results go to standard output, and progress and warnings to standard error. Give - for a file to read
    standard input.
    """
