"""paraphrase serve"""

import os
from pathlib import Path

import click

from paraphrase.cli import model_options as options
from paraphrase.cli.messages import note


@click.command()
@options.model_option
@click.option(
    "--collection",
    "collections",
    metavar="DIR",
    multiple=True,
    type=click.Path(path_type=Path),
    help="A collection to offer, under its folder's name; a missing one is made. May be repeated.  "
    "[default: one named essays, in the data folder]",
)
@click.option(
    "--data",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where checks are kept, and the collections made on the page.  [default: the user's data folder]",
)
@click.option(
    "--keep-days",
    metavar="N",
    type=click.FloatRange(0, 36500, min_open=True),
    help="Delete each check, earlier ones too, this long after it ends.  [default: 365, for new checks]",
)
@click.option("--host", metavar="H", default="127.0.0.1", help="The address to listen on.")
@click.option(
    "--port", metavar="P", type=click.IntRange(0, 65535), default=8000, help="The port; 0 takes a free one."
)
@click.option(
    "--allow-host",
    "other_names",
    metavar="NAME",
    multiple=True,
    help="Another name that people reach this server by, such as a proxy's. May be repeated.",
)
@options.translator_option
def serve(
    model: str,
    collections: tuple[Path, ...],
    data: Path | None,
    keep_days: float | None,
    host: str,
    port: int,
    other_names: tuple[str, ...],
    translators: tuple[str, ...],
) -> None:
    """Serve a page for checking documents in a browser, and an API under /v1.

    To serve other machines, set the variable PARAPHRASE_TOKEN to a secret that their users will enter.
    """
    from platformdirs import user_data_path

    from paraphrase.server.http.access import TOKEN_VARIABLE, Access
    from paraphrase.server.running import listening, run
    from paraphrase.server.service import Service

    access = Access(host, os.environ.pop(TOKEN_VARIABLE, "").strip() or None, other_names)
    data = data or user_data_path("paraphrase")
    with listening(host, port) as (socket, address):
        note("Loading the model...")
        with Service(
            model, data, collections or [data / "essays"], translators, keep_days=keep_days
        ) as service:
            for name, folder in service.shelf.folders.items():
                note(f"The collection {name} is in {folder}, and holds {len(service.shelf[name]):,}.")
            note(f"Checks are kept in {service.ledger.path}.")
            note("Open this address in a browser. Ctrl-C stops the server.")
            click.echo(address)
            run(service, access, socket)
