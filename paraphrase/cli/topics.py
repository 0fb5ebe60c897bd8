"""paraphrase topics"""

from pathlib import Path

import click

from paraphrase.cli import model_options as options
from paraphrase.cli.messages import note
from paraphrase.cli.table_options import rewriting_output, text_input
from paraphrase.io.tables.options import TableOptions


@click.command()
@click.argument("texts")
@click.option(
    "--breadth",
    metavar="B",
    type=click.FloatRange(-1, 1),
    default=0.0,
    help="Above 0, fewer and broader topics; below 0, more and finer ones.",
)
@click.option("--summary", is_flag=True, help="Give a row a topic, with its size and its most typical text.")
@options.model_option
@click.option("--index", metavar="DIR", help="Keep the texts' encodings in this folder, and reuse them.")
@rewriting_output("texts", when=lambda flags: not flags["summary"])
@text_input
@options.jobs_option
def topics(
    texts: str,
    breadth: float,
    summary: bool,
    model: str,
    index: str | None,
    output: Path | None,
    output_format: str | None,
    table: TableOptions,
    jobs: int | None,
) -> None:
    """Sort texts by what they are about: add each row's topic, and that topic's most typical text.

    TEXTS has one text a line, or is a table with a column of texts.
    """
    from paraphrase import search
    from paraphrase.cli.text_files import TextFile
    from paraphrase.encoders.runtime import limit_threads
    from paraphrase.io.tables.output import table_writer

    limit_threads(jobs)
    file = TextFile(texts, table, several=True)
    records = [dict(zip(file.text_names, row.texts, strict=True)) for row in file.rows]
    result = search.topics(records, column=file.text_names, breadth=breadth, model=model, index=index)
    if summary:
        with table_writer(["topic", "size", "topic_text", "row"], output, output_format) as writer:
            writer.write([one.number, one.size, one.text, file.number(one.row)] for one in result.topics)
    else:
        cells = ([label, label and result.topics[label - 1].text] for label in result.labels)
        file.table.write_extended(
            ["topic", "topic_text"], zip(file.rows, cells, strict=True), output, output_format
        )
    count, loose = len(result.topics), result.labels.count(None)
    note(f"{count:,} topic{'s' * (count != 1)}; {loose:,} of {len(records):,} rows in none.")
