"""The first page: every company's latest year, and the reports that are not ready."""

from starlette.responses import Response

from orchestration.pages.visits import Visit
from pragsum.companies.portfolio import SORT_KEYS, sort_reports
from resources.operations.backlog import backlog_of
from resources.warehouse.portfolio import published_portfolio

_ROWS_A_PAGE = 100


def show_companies(visit: Visit) -> Response:
    # A report is opened next, and its first page should not wait for a process to start.
    visit.site.printer.warm_up()
    portfolio = published_portfolio(visit.home)
    filters = {"q": visit.text("q"), "year": visit.number("year"), "warning": visit.text("warning")}
    sort = visit.text("sort") if visit.text("sort").removeprefix("-") in SORT_KEYS else "name"
    selected = portfolio.select(visit.text("q"), visit.number("year"), visit.text("warning"))
    rows = sort_reports(selected, sort.removeprefix("-"), descending=sort.startswith("-"))
    pages = max(1, -(-len(rows) // _ROWS_A_PAGE))
    page = min(visit.number("page") or 1, pages)
    return visit.page(
        "companies.html",
        portfolio=portfolio,
        years=sorted({one.fiscal_year for one in portfolio.latest if one.fiscal_year})[::-1],
        flagged=sum(bool(one.red_flags) for one in portfolio.latest),
        backlog=backlog_of(visit.home, visit.settings, visit.database, portfolio.reports),
        filters=filters,
        sort=sort,
        selected=len(rows),
        rows=rows[(page - 1) * _ROWS_A_PAGE : page * _ROWS_A_PAGE],
        page=page,
        pages=pages,
    )
