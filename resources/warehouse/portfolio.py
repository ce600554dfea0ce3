"""The published reports with their companies, figures and warnings, for readers and for Excel."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from pragsum.companies.portfolio import Portfolio, PublishedReport
from pragsum.figures.definitions import FIGURES
from resources.home.layout import Home
from resources.warehouse.queries import open_warehouse

# A company that has no debt or pays no dividend has zero of it.
# DuckDB hands lists over five times as fast as maps.
_FIGURES = """
    select
        report_id,
        list(figure) as names,
        list(case when missing = 'none' then 0 else value end) as amounts,
        list(prior) as priors,
        list(currency) as currencies
    from statement_figures group by report_id
"""
_REPORTS = f"""
    select
        report_id, places.company_id, coalesce(companies.name, reports.company),
        reports.fiscal_year, coalesce(places.is_counted, false), revenue_growth,
        coalesce(kinds, []), names, amounts, priors, currencies
    from reports
    left join company_reports as places using (report_id)
    left join companies on companies.company_id = places.company_id
    left join financials using (report_id)
    left join ({_FIGURES}) using (report_id)
    left join (
        select report_id, list(distinct kind order by kind) as kinds from warnings group by all
    ) using (report_id)
    where reports.words is not null
    order by report_id
"""


def published_portfolio(home: Home) -> Portfolio:
    """Empty until a run of this release has published the tables."""
    return _read(home, home.metrics.resolve()) if home.metrics.exists() else Portfolio(())


# A published file never changes, so its name is enough to know it by.
@lru_cache(maxsize=1)
def _read(home: Home, _file: Path) -> Portfolio:
    with open_warehouse(home) as reader:
        rows = reader.ask(_REPORTS).rows if reader.has("financials") else []
    return Portfolio(
        [PublishedReport(*row[:-4], *(_by_name(row[-4], one) for one in row[-3:])) for row in rows]
    )


def _by_name(names: list[str] | None, values: list[Any] | None) -> dict[str, Any]:
    return dict.fromkeys(FIGURES) | dict(zip(names or (), values or (), strict=True))
