"""One company: its years as a table and as small charts, and what changed."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from starlette.responses import Response

from orchestration.pages.addresses import COMPANIES, SourceLinks, address
from orchestration.pages.changes import changes_of
from orchestration.pages.source import source_panel
from orchestration.pages.visits import NotFoundError, Visit
from pragsum.companies.portfolio import Year
from pragsum.figures.definitions import FIGURES
from pragsum.rendering.bar_charts import bar_chart
from resources.warehouse.portfolio import published_portfolio

_CHARTED = ("revenue", "net_profit", "operating_cash_flow", "cash", "debt")
_MOST_BARS = 10


def show_company(visit: Visit) -> Response:
    company_id, portfolio = visit.request.path_params["id"], published_portfolio(visit.home)
    if not (reports := portfolio.companies.get(company_id)):
        raise NotFoundError("There is no such company. Its reports may have been removed.")
    years = portfolio.years_of(company_id)
    compared = [year for year in years if not year.is_comparative][1:]
    chosen = next((year for year in compared if year.year == visit.number("year")), None)
    shown = chosen or (compared[-1] if compared else None)
    path, view = address(COMPANIES, company_id), {"year": chosen and chosen.year}
    return visit.page(
        "company.html",
        latest=reports[-1],
        reports=reports,
        years=years,
        figures=FIGURES,
        charts=_charts(years),
        compared=compared,
        shown=shown,
        changes=shown and changes_of(visit, shown.report.report_id, path, view),
        path=path,
        links=partial(SourceLinks, path, view=view),
        source=source_panel(visit, path, view),
        opening=SourceLinks(path, reports[-1].report_id, view).place(),
    )


def _charts(years: Sequence[Year]) -> list[dict[str, Any]]:
    """Only years in the latest currency, as bars in two would not compare."""
    charts, shown = [], years[-_MOST_BARS:]
    for name in _CHARTED:
        currencies = [year.report.currencies[name] for year in shown]
        currency = next(filter(None, reversed(currencies)), None)
        values = [
            year.values[name] if own in (currency, None) else None
            for year, own in zip(shown, currencies, strict=True)
        ]
        if any(values):
            chart = bar_chart(values)
            bars = list(zip(shown, values, chart.bars, strict=True))
            charts.append({"name": name, "currency": currency, "zero": chart.zero, "bars": bars})
    return charts
