"""The page's markup, and its words in Russian."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.responses import HTMLResponse

from paraphrase.messages.catalogue import catalogue

PAGE = Path(__file__).parents[1] / "page"

router = APIRouter(include_in_schema=False)


@router.api_route("/", methods=["GET", "HEAD"])
def page() -> HTMLResponse:
    return HTMLResponse(_markup())


@router.get("/page/words/ru.json")
def russian_words() -> dict[str, str | tuple[str, ...]]:
    """By their English, which for a plural is the singular."""
    return {one.id[0] if one.pluralizable else one.id: one.string for one in catalogue("ru") if one.id}  # type: ignore[misc]


@cache
def _markup() -> str:
    """In English: `_` only marks the phrases for the catalogue, and the browser translates them."""
    environment = Environment(loader=FileSystemLoader(PAGE), autoescape=True, undefined=StrictUndefined)
    environment.globals["_"] = str
    return environment.get_template("index.html").render()
