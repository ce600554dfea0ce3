"""The dashboard, served: it fetches each report's page when that is opened, and stores none."""

from functools import cache, lru_cache
from pathlib import Path

from markupsafe import Markup
from starlette.responses import Response

from orchestration.pages.addresses import METHODS, REPORTS
from orchestration.pages.visits import HEADERS, POLICY, Visit, html_response
from pragsum.analysis.dashboard import Site, charts_library, render_for_site
from pragsum.analysis.dashboard.pages import pack_page
from pragsum.errors import UnavailableError
from resources.home.layout import Home
from resources.store import dashboard as store
from resources.warehouse.dashboard_queries import results
from resources.warehouse.queries import open_warehouse

CHARTS = f"{METHODS}/charts.js"
PAGES = f"{METHODS}/pages"
_POLICY = POLICY.replace("script-src 'self'", "script-src 'self' 'unsafe-inline'")
_library = cache(charts_library)


def show_methods(visit: Visit) -> Response:
    if not visit.home.metrics.exists():
        raise UnavailableError("Methods are compared here once the first reports have been read.")
    # Without the extra, this says how to install it.
    _library()
    navigation = visit.part("navigation.html", section="methods")
    page = _page(visit.home, visit.home.metrics.resolve(), navigation)
    return html_response(page, policy=_POLICY)


@lru_cache(maxsize=1)
def _page(home: Home, published: Path, navigation: Markup) -> str:
    about = {"home": home.root.name, "written": 1000 * published.stat().st_mtime}
    with open_warehouse(home) as reader:
        site = Site(navigation, CHARTS, f"{PAGES}/", f"{REPORTS}/")
        return render_for_site(results(reader) | about, site)


def send_charts_library(_: Visit) -> Response:
    kept = {"cache-control": "private, max-age=86400"}
    return Response(_library(), headers=kept, media_type="text/javascript")


def send_page(visit: Visit) -> Response:
    packed = pack_page(store.texts(visit.database, visit.report().report_id))
    return Response(packed, headers=HEADERS, media_type="application/octet-stream")
