"""Which view answers which address."""

from pathlib import Path

from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from orchestration.pages import addresses as to
from orchestration.pages import downloads, methods
from orchestration.pages.company import show_company
from orchestration.pages.company_list import show_companies
from orchestration.pages.report import show_report
from orchestration.pages.search import show_search
from orchestration.pages.source import show_source
from orchestration.pages.visits import Site, endpoint

_VIEWS = {
    to.COMPANIES: show_companies,
    to.COMPANIES + "/{id:path}": show_company,
    to.REPORTS + "/{id:path}": show_report,
    to.SOURCE: show_source,
    to.SEARCH: show_search,
    to.METHODS: methods.show_methods,
    methods.CHARTS: methods.send_charts_library,
    methods.PAGES + "/{id:path}": methods.send_page,
    to.DOWNLOADS + "/companies": downloads.send_companies,
    to.DOWNLOADS + "/brief/{id:path}": downloads.send_brief,
    to.DOWNLOADS + "/statements/{id:path}": downloads.send_statements,
    to.DOWNLOADS + "/pdf/{id:path}": downloads.send_pdf,
}


def page_routes(site: Site) -> list[BaseRoute]:
    static = Mount(to.STATIC, StaticFiles(directory=Path(__file__).with_name("static")))
    return [*(Route(path, endpoint(site, view)) for path, view in _VIEWS.items()), static]
