"""One HTML file that needs nothing else: the charts' library, the results and each report."""

import base64
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec
from markupsafe import Markup

from pragsum.rendering.html import templates
from pragsum.runtime.extras import import_extra


@dataclass(frozen=True)
class Site:
    """What a server gives the dashboard, in place of what a file must hold."""

    navigation: Markup
    charts_url: str
    # A report's id follows each of these: for its packed page, and to read it.
    pages_url: str
    reports_url: str


def charts_library() -> str:
    return str(import_extra("plotly.offline", "dashboard").get_plotlyjs())


def render(results: Mapping[str, object], pages: Iterable[tuple[int, bytes]]) -> Iterator[str]:
    """In pieces. Each page has its report's index, and is unpacked only when it is looked at."""
    # The pages come last, so that the charts show while those are still being read.
    yield _head(results, site=None, charts=Markup(charts_library()))
    for index, page in pages:
        packed = base64.b64encode(page).decode()
        yield f'<script type="text/plain" id="page-{index}">{packed}</script>\n'
    yield "</body>\n</html>\n"


def render_for_site(results: Mapping[str, object], site: Site) -> str:
    addresses = {"pages_url": site.pages_url, "reports_url": site.reports_url}
    return _head({**results, **addresses}, site=site) + "</body>\n</html>\n"


def _head(results: Mapping[str, object], **values: object) -> str:
    # With no "<", no text of a user's can end the element.
    data = msgspec.json.encode(results).decode().replace("<", "\\u003c")
    page = templates(Path(__file__).parent).get_template("page.html")
    return page.render(results=Markup(data), **values)
