"""The address of each view."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import quote, urlencode

COMPANIES = "/companies"
REPORTS = "/reports"
SEARCH = "/search"
METHODS = "/methods"
SOURCE = "/source"
DOWNLOADS = "/downloads"
STATIC = "/pages"
# Dagster's UI has every other address.
PIPELINE = "/"


def address(base: str, name: str | None = None, /, **query: object) -> str:
    """A `name` is an id, and may be any text. Empty values are left out of the query."""
    if name is not None:
        # A browser would resolve "a/../b" before sending it.
        is_plain = not {"", ".", ".."} & set(name.split("/"))
        base += "/" + quote(name, safe="/" if is_plain else "")
    given = {key: value for key, value in query.items() if value not in (None, "")}
    return f"{base}?{urlencode(given)}" if given else base


@dataclass(frozen=True)
class SourceLinks:
    """Addresses that keep the present view, and open a place in a report beside it."""

    path: str
    report_id: str
    # The view's own parameters.
    view: Mapping[str, object] = field(default_factory=dict)

    def place(self, **where: object) -> str:
        return address(self.path, **{**self.view, "source": self.report_id, **where})

    def quotation(self, text: str, page: int | None) -> str:
        return self.place(page=page, quote=text)

    def figure(self, name: str) -> str:
        return self.place(figure=name)

    def line(self, statement: str, position: int) -> str:
        return self.place(statement=statement, line=position)
