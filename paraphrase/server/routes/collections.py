"""Kept collections: listing, matching, adding texts and removing."""

from functools import partial
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field, JsonValue, StrictInt

from paraphrase.errors import about_file
from paraphrase.messages import Message
from paraphrase.pairs import Grade
from paraphrase.search import CollectionMatch, Entry
from paraphrase.search.collection.rows import MAX_ID_CHARACTERS, Row, entries_from
from paraphrase.search.store.entries import Kind
from paraphrase.server.http.faults import Refusal, blaming
from paraphrase.server.routes.common import MOST_TEXTS, Body, Text, service_of, worded
from paraphrase.server.turns import is_short

router = APIRouter(prefix="/collections", tags=["collections"])

_OPENING = 200


class Summary(BaseModel):
    name: str
    kind: Kind | None = Field(description="Null until something is added.")
    size: int


class Listed(BaseModel):
    id: str
    text: str = Field(description="A text whole, or the opening of a document.")
    characters: int
    columns: dict[str, Any]
    added: str


class Entries(BaseModel):
    entries: list[Listed]
    has_more: bool


class Questions(Body):
    texts: list[Text] = Field(max_length=MOST_TEXTS)
    top: int = Field(default=3, ge=1, le=30)
    threshold: float = Field(default=0, ge=0, le=1, description="Less probable matches are left out.")


class Match(BaseModel):
    id: str
    text: str
    prediction: str = Field(description="The verdict on the pair, at the model's own threshold.")
    probability: float
    score: float = Field(description="What a text's matches are ranked by.")
    columns: dict[str, Any]


class Matches(BaseModel):
    matches: list[list[Match]] = Field(description="For each text, the best first.")
    warnings: list[str]


class NewText(Body):
    text: Text
    id: Annotated[str, Field(max_length=MAX_ID_CHARACTERS)] | StrictInt | None = None
    columns: dict[str, JsonValue] = Field(
        default={}, description="Given back with each match, such as the answer."
    )


class NewTexts(Body):
    entries: list[NewText] = Field(max_length=MOST_TEXTS)


class Added(BaseModel):
    added: list[str]
    replaced: list[str]
    unchanged: list[str]
    warnings: list[str]


class Ids(Body):
    ids: list[Annotated[str, Field(max_length=MAX_ID_CHARACTERS)] | StrictInt] = Field(min_length=1)


class Removed(BaseModel):
    size: int = Field(description="How many entries are left.")
    warnings: list[str]


@router.get("")
def list_collections(request: Request) -> list[Summary]:
    return [
        Summary(name=name, kind=one.kind, size=len(one)) for name, one in service_of(request).shelf.items()
    ]


@router.get("/{name}/entries")
def list_entries(
    name: str,
    request: Request,
    search: Annotated[str, Query(max_length=200, description="A part of the id, or of a short text.")] = "",
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> Entries:
    """In the order of adding."""
    collection = service_of(request).shelf.named(name)
    has_texts, wanted = collection.kind == "texts", search.casefold()

    def listed(entry: Entry) -> Listed:
        text, columns = (entry.text, entry.columns) if has_texts else (entry.text[:_OPENING], {})
        return Listed(id=entry.id, text=text, characters=len(entry.text), columns=columns, added=entry.added)

    found = (
        one
        for one in collection
        if wanted in one.id.casefold() or (has_texts and wanted in one.text.casefold())
    )
    page = list(map(listed, islice(found, offset, offset + limit + 1)))
    return Entries(entries=page[:limit], has_more=len(page) > limit)


@router.post("/{name}/match")
async def match(name: str, body: Questions, request: Request) -> Matches:
    """Each text's best matches in a collection of texts."""
    service = service_of(request)
    work = partial(service.shelf.named(name).match, body.texts, body.top, threshold=body.threshold)
    with blaming("name"):
        found, warnings = await service.turns.run(work, short=is_short(body.texts))

    def judged(one: CollectionMatch) -> Match:
        grade = Grade.PARAPHRASE if one.probability >= service.stored.threshold else Grade.NON_PARAPHRASE
        return Match(**vars(one), prediction=grade.label)

    matches = [list(map(judged, own)) for own in found]
    return Matches(matches=matches, warnings=worded(request, warnings))


@router.post("/{name}/texts")
async def add_texts(name: str, body: NewTexts, request: Request) -> Added:
    """Add texts, or replace those with the same ids. A missing id is made from the text."""
    service = service_of(request)
    collection = service.shelf.named(name)
    rows = [Row(f"entries[{at}]", one.text, one.id, one.columns) for at, one in enumerate(body.entries)]
    if empty := next((row for row in rows if not row.text.strip()), None):
        raise Refusal(
            422, about_file(f"{empty.place}.text", Message("the text is empty")), f"{empty.place}.text"
        )
    with blaming("entries"):
        entries = entries_from(rows)
    with blaming("name"):
        changes, warnings = await service.turns.run(partial(collection.add_entries, entries), short=False)
    return Added(**vars(changes), warnings=worded(request, warnings))


@router.post("/{name}/remove")
async def remove(name: str, body: Ids, request: Request) -> Removed:
    """Erase texts or documents: all of them, or none if one is not there."""
    service = service_of(request)
    collection = service.shelf.named(name)
    with blaming("ids"):
        _, warnings = await service.turns.run(partial(collection.remove, body.ids), short=False)
    return Removed(size=len(collection), warnings=worded(request, warnings))
