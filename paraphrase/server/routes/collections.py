"""Kept collections: making one, searching it, adding texts and removing."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field, JsonValue

from paraphrase.errors import about_file
from paraphrase.messages import Message
from paraphrase.search import Entry
from paraphrase.search.collection.rows import GivenRow, entries_from
from paraphrase.search.store.entries import Kind
from paraphrase.server.http.faults import Refusal, blaming
from paraphrase.server.routes.common import MOST_TEXTS, Body, Id, Text, service_of, worded
from paraphrase.server.shelf import Shelf

router = APIRouter(prefix="/collections", tags=["collections"])

_OPENING = 200


class NewCollection(Body):
    name: str = Field(min_length=1, max_length=60)


class Summary(BaseModel):
    name: str
    kind: Kind | None = Field(description="Null while it is empty.")
    size: int
    answer_column: str | None
    made_here: bool = Field(description="Whether a request made it, so that a request may delete it.")


class Listed(BaseModel):
    id: str
    text: str = Field(description="A list has only the opening of a document.")
    characters: int
    columns: dict[str, Any]
    writer: str
    label: str
    added: str


class Entries(BaseModel):
    entries: list[Listed]
    has_more: bool


class NewText(Body):
    text: Text
    id: Id | None = None
    columns: dict[str, JsonValue] = Field(
        default={}, description="Given back with each match, such as the answer."
    )


class NewTexts(Body):
    entries: list[NewText] = Field(max_length=MOST_TEXTS)
    answer_column: str | None = Field(default=None, description="By default, the one named answer.")


class Added(BaseModel):
    added: list[str]
    replaced: list[str]
    unchanged: list[str]
    warnings: list[str]


class Ids(Body):
    ids: list[Id] = Field(min_length=1)


class Removed(BaseModel):
    size: int = Field(description="How many entries are left.")
    warnings: list[str]


@router.get("")
def list_collections(request: Request) -> list[Summary]:
    shelf = service_of(request).shelf
    return [_summary(shelf, name) for name in list(shelf)]


@router.post("", status_code=201)
def make_collection(body: NewCollection, request: Request) -> Summary:
    """An empty one, in the server's data folder."""
    shelf = service_of(request).shelf
    shelf.make(body.name)
    return _summary(shelf, body.name)


@router.delete("/{name}", status_code=204)
def delete_collection(name: str, request: Request) -> None:
    service_of(request).shelf.delete(name)


@router.get("/{name}/entries")
def list_entries(
    name: str,
    request: Request,
    search: Annotated[
        str, Query(max_length=200, description="Words of the id, writer, text or columns.")
    ] = "",
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> Entries:
    """In the order of adding."""
    collection = service_of(request).shelf.named(name)
    found, kind = collection.search(search, offset, limit + 1), collection.kind
    entries = [_listed(entry, kind, _OPENING if kind == "documents" else None) for entry in found[:limit]]
    return Entries(entries=entries, has_more=len(found) > limit)


@router.get("/{name}/entry")
def get_entry(name: str, id: str, request: Request) -> Listed:
    """With its whole text."""
    collection = service_of(request).shelf.named(name)
    with blaming("id"):
        if (entry := collection.get(id)) is None:
            raise Refusal(404, Message("no such entry: it may have been removed"), "id")
    return _listed(entry, collection.kind)


@router.post("/{name}/texts")
async def add_texts(name: str, body: NewTexts, request: Request) -> Added:
    """Add texts, or replace those with the same ids. A missing id is made from the text."""
    service = service_of(request)
    collection = service.shelf.named(name)
    rows = [GivenRow(f"entries[{at}]", one.text, one.id, one.columns) for at, one in enumerate(body.entries)]
    if field := next((f"{row.place}.text" for row in rows if not row.text.strip()), None):
        raise Refusal(422, about_file(field, Message("the text is empty")), field)
    with blaming("entries"):
        work = partial(collection.add_entries, entries_from(rows), answer_column=body.answer_column)
    with blaming("name"):
        changes, warnings = await service.turns.run(work, short=False)
    return Added(**vars(changes), warnings=worded(request, warnings))


@router.post("/{name}/remove")
async def remove(name: str, body: Ids, request: Request) -> Removed:
    """Erase texts or documents: all of them, or none if one is not there."""
    service = service_of(request)
    collection = service.shelf.named(name)
    with blaming("ids"):
        _, warnings = await service.turns.run(partial(collection.remove, body.ids), short=False)
    return Removed(size=len(collection), warnings=worded(request, warnings))


def _summary(shelf: Shelf, name: str) -> Summary:
    one = shelf.named(name)
    return Summary(
        name=name,
        kind=one.kind,
        size=len(one),
        answer_column=one.answer_column,
        made_here=shelf.was_made_here(name),
    )


def _listed(entry: Entry, kind: Kind | None, most_characters: int | None = None) -> Listed:
    return Listed(
        id=entry.id,
        text=entry.text[:most_characters],
        characters=len(entry.text),
        columns=entry.columns if kind == "texts" else {},
        writer=entry.writer,
        label=entry.label,
        added=entry.added,
    )
