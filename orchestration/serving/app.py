"""The web app of `pragsum serve`: our own routes, then Dagster's UI, all behind one check."""

from collections.abc import Iterable
from functools import partial

from markdown_it import MarkdownIt
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp

from orchestration.pages.routes import page_routes
from orchestration.pages.visits import Site
from orchestration.serving.access import AccessControl
from orchestration.serving.link_to_pages import with_link_to_pages
from resources.dagster_internals.webserver import NOTEBOOK_PATHS
from resources.home.access_token import access_token
from resources.home.layout import Home
from resources.home.previews import PREVIEWS_URL, read_preview

_PREVIEW_HEADERS = {
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'",
    "cache-control": "no-store",
}
_PREVIEW_HEAD = (
    "<!doctype html><title>Preview</title><style>body { font-family: sans-serif; margin: 2em }"
    "td, th { padding: 0.3em 0.8em; text-align: left; vertical-align: top }</style>"
)


def own_routes(home: Home) -> list[BaseRoute]:
    """These come before Dagster's. One that changes anything must not answer GET."""
    return [
        *page_routes(Site(home)),
        Route(f"{PREVIEWS_URL}/{{name}}", partial(_show_preview, home)),
        *(Route(path, PlainTextResponse("Not found.", 404)) for path in NOTEBOOK_PATHS),
    ]


def build_app(home: Home, dagster_ui: ASGIApp, allowed_hosts: Iterable[str] = ()) -> ASGIApp:
    app = Starlette(routes=[*own_routes(home), Mount("/", with_link_to_pages(dagster_ui))])
    return AccessControl(app, access_token(home), allowed_hosts)


def _show_preview(home: Home, request: Request) -> Response:
    if (text := read_preview(home, request.path_params["name"])) is None:
        return PlainTextResponse("There is no preview until this asset is next materialized.", 404)
    # This preset has tables, and shows any HTML in a report as text.
    body = MarkdownIt("js-default").render(text)
    return HTMLResponse(_PREVIEW_HEAD + body, headers=_PREVIEW_HEADERS)
