"""paraphrase collection add, teach, remove and list"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from paraphrase.cli import model_options as options
from paraphrase.cli.messages import note
from paraphrase.cli.table_options import table_output, text_input
from paraphrase.errors import file_error
from paraphrase.io.tables.options import DEFAULT_OPTIONS, TableOptions

if TYPE_CHECKING:
    from paraphrase.cli.text_files import TextFile
    from paraphrase.search import Changes
    from paraphrase.search.collection.rows import GivenRow
    from paraphrase.search.store.entries import NewEntry

_PLAIN_SUFFIXES = ("", ".txt")
_OTHER_TABLE_SUFFIXES = (".gz", ".xml")


@click.group()
def collection() -> None:
    """Keep texts for `find --against`, or documents for `scan --sources`, indexed in a folder."""


@collection.command()
@click.argument("folder", metavar="DIR")
@click.argument("inputs", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--texts/--documents",
    "are_texts",
    default=None,
    help="Whether each row is a text, or each file a document.  [default: detected]",
)
@click.option(
    "--id-column",
    metavar="C",
    help="The column of ids: a name, or a number from 1.  [default: the one named id]",
)
@click.option(
    "--no-id-column", is_flag=True, help="Make each id from the text, even if a column is named id."
)
@click.option(
    "--answer-column",
    metavar="C",
    help="Rows that agree in this column are wordings of one answer.  [default: the one named answer]",
)
@click.option("--label", default="", help="The documents' class or year, which goes before their names.")
@click.option(
    "--replace",
    is_flag=True,
    help="Erase a kept document of the same name, or another file's row of the same id.",
)
@options.model_option
@text_input
@options.translator_option
@options.jobs_option
@options.scheduler_option
def add(
    folder: str,
    inputs: tuple[str, ...],
    are_texts: bool | None,
    id_column: str | None,
    no_id_column: bool,
    answer_column: str | None,
    label: str,
    replace: bool,
    model: str,
    table: TableOptions,
    translators: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Add texts or documents, or update the rows of a file that was added before. A missing DIR is made.

    A FILE is a table, a file of one text a line, a document, or a folder or zip of documents.
    """
    from paraphrase.encoders.runtime import limit_threads
    from paraphrase.io.documents.reading import document_paths
    from paraphrase.search import Collection
    from paraphrase.search.retrieval.judged_pairs import JudgeOptions
    from paraphrase.search.store.database import is_collection

    if id_column and no_id_column:
        raise click.UsageError("give only one of --id-column and --no-id-column")
    limit_threads(jobs)
    if are_texts is None:
        kind = Collection(folder).kind if is_collection(folder) else None
        are_texts = bool(
            id_column or no_id_column or answer_column or table != DEFAULT_OPTIONS
        ) or _are_texts(inputs, kind)
    if label and are_texts:
        raise click.UsageError("--label is for documents, and these are read as texts; see --documents")
    # Whatever can be refused is refused before the folder is made.
    if are_texts:
        entries, answer_column = _entries(inputs, table, id_column, no_id_column, answer_column)
    else:
        document_paths(inputs)
    JudgeOptions(model, None, translators, 1)
    kept = Collection(folder, model=model, translators=translators, scheduler=scheduler)
    changes = (
        kept.add_entries(entries, replace=replace, answer_column=answer_column)
        if are_texts
        else kept.add_documents(inputs, label=label, replace=replace)
    )
    if not are_texts and not (changes.added or changes.replaced or changes.unchanged):
        raise file_error(folder, "expected at least one document that can be read, found none")
    note(f"{describe(changes, 'text' if are_texts else 'document')} {folder} holds {len(kept):,}.")


@collection.command()
@click.argument("folder", metavar="DIR")
@click.argument("inputs", metavar="[FILE]...", nargs=-1)
@click.option(
    "--precision",
    metavar="P",
    type=float,
    help="The share of automatic answers that should be right.  [default: as last time, or 0.95]",
)
@click.option(
    "--entry-column",
    metavar="C",
    help="The column that names each question's right entry.  [default: entry, answer or id]",
)
@options.model_option
@text_input
def teach(
    folder: str,
    inputs: tuple[str, ...],
    precision: float | None,
    entry_column: str | None,
    model: str,
    table: TableOptions,
) -> None:
    """Learn from corrections, and set the limits for answering. With no FILE, from those that are kept.

    A FILE is a table of questions, each with its right entry's id or answer, or an empty cell for none.
    """
    from paraphrase.cli.text_files import TextFile
    from paraphrase.search import Collection
    from paraphrase.search.collection.lessons import lessons_of_table

    kept = Collection(folder, model=model, create=False)
    lessons = [
        lesson
        for file in (TextFile(path, table) for path in inputs)
        for lesson in lessons_of_table(*_parts(file), kept.answer_column, _by_name(file, entry_column))
    ]
    note(kept.teach_lessons(lessons, precision=precision).summary)


@collection.command()
@click.argument("folder", metavar="DIR")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option("--corrections", is_flag=True, help="Erase corrections, by their numbers, instead of entries.")
def remove(folder: str, ids: tuple[str, ...], corrections: bool) -> None:
    """Erase texts by their ids, or documents by their names, as `list` shows them."""
    from paraphrase.search import Collection

    kept = Collection(folder, create=False)
    if corrections:
        kept.remove_corrections(numbers := set(map(click.INT, ids)))
        note(f"Removed {len(numbers):,}. Corrections left in {folder}: {len(kept.corrections):,}.")
    else:
        kept.remove(ids)
        note(f"Removed {len(set(ids)):,}. {folder} holds {len(kept):,}.")


@collection.command("list")
@click.argument("folder", metavar="DIR")
@click.option("--corrections", is_flag=True, help="List the corrections instead of the entries.")
@table_output
def list_entries(folder: str, corrections: bool, output: Path | None, output_format: str | None) -> None:
    """List the texts with their ids and columns, or the documents with their sizes, dates and writers."""
    from paraphrase.cli.text_files import distinct_names
    from paraphrase.io.tables.output import table_writer
    from paraphrase.search import Collection

    kept = Collection(folder, create=False)
    if corrections:
        header = ["number", "question", "entry", "added", "used"]
        rows = ([one.number, one.question, one.id, one.added, one.is_used] for one in kept.corrections)
    elif kept.kind == "documents":
        header = ["name", "characters", "added", "label", "writer"]
        rows = ([entry.id, len(entry.text), entry.added, entry.label, entry.writer] for entry in kept)
    else:
        names = kept.column_names
        header = distinct_names(["id", "text", *names])
        rows = ([entry.id, entry.text, *map(entry.columns.get, names)] for entry in kept)
    with table_writer(header, output, output_format) as writer:
        writer.write(rows)


def describe(changes: "Changes", noun: str) -> str:
    counts = {"replaced": changes.replaced, "already there": changes.unchanged, "not read": changes.unread}
    others = "".join(f", {len(found):,} {what}" for what, found in counts.items() if found)
    return f"Added {len(changes.added):,} {noun}{'s' * (len(changes.added) != 1)}{others}."


def _are_texts(inputs: tuple[str, ...], kind: str | None) -> bool:
    """Plain text is read as what the collection holds. In a new one, a lone file is a list of texts."""
    from paraphrase.io.tables.options import SUFFIX_FORMATS

    tables, documents = [], []
    for name in inputs:
        suffix = Path(name).suffix.lower()
        if name != "-" and Path(name).is_dir():
            documents.append(name)
        elif name == "-" or suffix in (*SUFFIX_FORMATS, *_OTHER_TABLE_SUFFIXES):
            tables.append(name)
        elif suffix not in _PLAIN_SUFFIXES:
            documents.append(name)
    if tables and documents:
        raise click.UsageError(
            f"{tables[0]} looks like a table and {documents[0]} like a document, and a collection holds "
            "one kind; --texts or --documents reads them all one way"
        )
    if tables or documents:
        return bool(tables)
    return kind == "texts" if kind else len(inputs) == 1


def _entries(
    inputs: tuple[str, ...],
    table: TableOptions,
    id_column: str | None,
    no_id_column: bool,
    answer_column: str | None,
) -> tuple[list["NewEntry"], str | None]:
    """Also the name of the column of answers, if one was given."""
    from paraphrase.cli.text_files import TextFile
    from paraphrase.search.collection.rows import column_of, entries_from, rows_of_table

    rows: list[GivenRow] = []
    for path in inputs:
        file = TextFile(path, table)
        found = rows_of_table(*_parts(file), _by_name(file, id_column), not no_id_column)
        rows += (row._replace(file="") for row in found) if path == "-" else found
        answer_column = _by_name(file, answer_column)
    entries = entries_from(rows)
    return entries, answer_column and column_of(entries, [], answer_column, file.table.name)


def _parts(file: "TextFile") -> tuple[str, list[int], list[str], list[dict[str, Any]]]:
    """Its name, and each row's line, text and other columns."""
    records = [
        dict(zip(file.other_columns, file.other_cells(at), strict=True)) for at in range(len(file.rows))
    ]
    return file.table.name, [row.line for row in file.rows], file.texts, records


def _by_name(file: "TextFile", column: str | None) -> str | None:
    """A column may be given by its number from 1."""
    numbered = {str(at + 1): name for name, at in file.other_columns.items()}
    return column if column is None or column in file.other_columns else numbered.get(column, column)
