"""What every page needs: the home's record, its parameters, the templates, and plain errors."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from orchestration.pages import addresses, wording
from pragsum.citations.page_printer import PagePrinter
from pragsum.errors import PragsumError, UsageError
from pragsum.rendering.html import templates
from pragsum.rendering.printable import printable
from pragsum.settings import Settings, load_settings
from resources.home.layout import Home
from resources.postgres.database import Database
from resources.postgres.pool import DatabasePool
from resources.store import reader_views, reports

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# A removed report must not live on in a browser's cache.
HEADERS = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
_TEMPLATES = Path(__file__).with_name("templates")
_LONGEST_NUMBER = 9


class NotFoundError(UsageError):
    pass


class Site:
    """What lasts from one request to the next."""

    def __init__(self, home: Home) -> None:
        self.home, self.pool, self.printer = home, DatabasePool(home), PagePrinter()
        self._settings: Settings | None = None

    def settings(self) -> Settings:
        """While the file has a fault, readers go on with the last good ones, as the daemon does."""
        try:
            self._settings = load_settings(self.home.root)
        except UsageError:
            if self._settings is None:
                raise
        return self._settings


@dataclass(frozen=True)
class Visit:
    """One request. The record is opened only if it is asked for."""

    site: Site
    request: Request
    cleanup: ExitStack

    @property
    def home(self) -> Home:
        return self.site.home

    @cached_property
    def settings(self) -> Settings:
        return self.site.settings()

    @cached_property
    def database(self) -> Database:
        return self.cleanup.enter_context(self.site.pool.borrow(self.settings))

    def text(self, name: str) -> str:
        return printable(self.request.query_params.get(name, "")).strip()

    def number(self, name: str) -> int | None:
        """None for all but a positive whole number."""
        text = self.text(name)
        return (int(text) or None) if text.isdecimal() and len(text) <= _LONGEST_NUMBER else None

    def report(self, report_id: str | None = None) -> reports.Report:
        """By default, the one that the path names."""
        report_id = report_id or self.request.path_params.get("id", "")
        if "\0" in report_id or not reader_views.has_report(self.database, report_id):
            raise NotFoundError("There is no such report. It may have been removed.")
        return reports.describe(self.database, report_id)

    def part(self, template: str, **values: object) -> Markup:
        shared = {"to": addresses, "words": wording, "home_name": self.home.root.name}
        page = templates(_TEMPLATES).get_template(template)
        return Markup(page.render(shared | values))

    def page(self, template: str, status: int = 200, **values: object) -> Response:
        return html_response(self.part(template, **values), status)


def html_response(text: str, status: int = 200, policy: str = POLICY) -> Response:
    return HTMLResponse(text, status, HEADERS | {"content-security-policy": policy})


def download(data: bytes, name: str, media_type: str, *, is_inline: bool = False) -> Response:
    how = "inline" if is_inline else "attachment"
    saved_as = {"content-disposition": f"{how}; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(data, headers=HEADERS | saved_as, media_type=media_type)


def endpoint(site: Site, view: Callable[[Visit], Response]) -> Callable[[Request], Response]:
    def answer(request: Request) -> Response:
        visit = Visit(site, request, ExitStack())
        try:
            with visit.cleanup:
                return view(visit)
        except PragsumError as error:
            status = 404 if isinstance(error, NotFoundError) else 503
            return visit.page("error.html", status, message=str(error), is_missing=status == 404)

    return answer
