"""The ratios of the mart `financials`, on made-up figures."""

import duckdb
import pytest
from jinja2 import Template

from pragsum.figures import FIGURES
from resources.support.bundled import bundled_path

MART = Template((bundled_path("dbt_project") / "models/companies/financials.sql").read_text())
USUAL = dict.fromkeys(FIGURES, (1, 1)) | {
    "revenue": (120, 100),
    "operating_profit": (12, 10),
    "net_profit": (6, 8),
    "operating_cash_flow": (-10, 5),
    "capex": (14, 3),
    "cash": (6, 30),
    "debt": (40, 40),
    "equity": (80, 74),
}


def financials(industry=None, weeks=None, **changed):
    """A figure is its two values, or why it is missing."""
    database = duckdb.connect()
    database.execute(
        """
        create table reports as select 'a' report_id, 'A' company,
            2024 fiscal_year, null period_end;
        create table company_reports as select 'a' report_id, 'a' company_id, true is_counted;
        create table companies as select 'a' company_id, 2024 last_year;
        create table statement_figures (
            report_id text, figure text, value double, prior double, currency text, missing text
        );
        create table statements as select 'a' report_id, true is_annual, $1::text industry,
            $2::int as weeks, null::int prior_weeks, null net_profit_includes_minorities
        """,
        [industry, weeks],
    )
    for name, given in (USUAL | changed).items():
        row = (None, None, None, given) if isinstance(given, str) else (*given, "GBP", None)
        database.execute("insert into statement_figures values ('a', ?, ?, ?, ?, ?)", [name, *row])
    found = database.sql(MART.render(ref=str, source=lambda _, table: table))
    return dict(zip(found.columns, found.fetchall()[0], strict=True))


def test_every_figure_has_its_columns_and_the_ratios_follow_from_them():
    row = financials()
    assert {name: (row[name], row[f"prior_{name}"]) for name in FIGURES} == USUAL
    wanted = {
        "revenue_growth": 0.2,
        "net_profit_growth": -0.25,
        "operating_margin": 0.1,
        "net_margin": 0.05,
        "free_cash_flow": -24,
        "net_debt": 34,
        "debt_to_equity": 0.5,
        "months_of_cash": 3,
    }
    assert {name: row[name] for name in wanted} == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("given", "nulls"),
    [
        ({"industry": "bank"}, "net_margin net_debt debt_to_equity free_cash_flow months_of_cash"),
        ({"weeks": 65}, "revenue_growth net_profit_growth"),
        ({"net_profit": (6, -8)}, "net_profit_growth"),
        ({"equity": (-5, 3)}, "debt_to_equity"),
        ({"revenue": (0.1, 0)}, "revenue_growth operating_margin net_margin"),
        ({"operating_cash_flow": (20, 5)}, "months_of_cash"),
        ({"debt": "unreadable"}, "net_debt debt_to_equity"),
        ({"capex": "not_printed"}, "free_cash_flow months_of_cash"),
    ],
)
def test_a_ratio_that_would_mislead_is_null(given, nulls):
    row = financials(**given)
    assert [name for name in nulls.split() if row[name] is not None] == []


def test_a_company_without_debt_has_net_cash():
    row = financials(debt="none", weeks=53)
    assert (row["debt"], row["net_debt"], row["debt_to_equity"]) == (None, -6, 0)
    assert row["revenue_growth"] == pytest.approx(0.2)
