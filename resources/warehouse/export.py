"""The tables of `pragsum export`."""

from pragsum.errors import UsageError
from pragsum.figures.definitions import FIGURES
from pragsum.red_flags import CHECKS
from pragsum.rendering.home_workbook import home_workbook
from resources.home.layout import Home
from resources.warehouse.queries import open_warehouse

_NAMED = """(
    select report_id, coalesce(companies.name, reports.company, report_id) as company,
        reports.fiscal_year
    from reports left join company_reports using (report_id) left join companies using (company_id)
) as named"""
_ORDER = "order by lower(named.company), named.fiscal_year, report_id"
_FIGURES = ", ".join(FIGURES)
_PRIORS = ", ".join(f"prior_{name}" for name in FIGURES)
_SHEETS = {
    "Companies": f"""
        select
            name as company, first_year, last_year, reports, kinds as warnings, currency, revenue,
            revenue_growth, net_profit, cash, debt, report_id, companies.company_id
        from companies
        left join (from financials where is_latest and is_counted) using (company_id)
        left join (
            select report_id, list(distinct kind order by kind) as kinds from warnings
            where kind in {tuple(CHECKS)} group by report_id
        ) using (report_id)
        order by lower(name), companies.company_id
    """,
    "Financials": f"""
        select
            named.company, named.fiscal_year, period_end, is_counted, currency, {_FIGURES},
            eps_currency, dividend_per_share_currency, revenue_growth, operating_margin,
            net_margin, free_cash_flow, net_debt, debt_to_equity, months_of_cash, {_PRIORS},
            report_id, company_id
        from financials join {_NAMED} using (report_id) {_ORDER}
    """,
    "Figures": f"""
        select
            named.company, named.fiscal_year, figure, value, prior, currency, page, label, missing,
            report_id
        from statement_figures join {_NAMED} using (report_id)
        {_ORDER}, list_position({list(FIGURES)}, figure)
    """,
    "Warnings": f"""
        select named.company, named.fiscal_year, kind, page, text, report_id
        from warnings join {_NAMED} using (report_id) {_ORDER}, kind
    """,
}


def export_home(home: Home) -> tuple[bytes, dict[str, int]]:
    """The workbook, and the number of rows in each sheet."""
    with open_warehouse(home) as reader:
        if not reader.has("financials"):
            raise UsageError("This home's tables are of an earlier release. First: pragsum run")
        answers = {name: reader.ask(query) for name, query in _SHEETS.items()}
    tables = {name: (answer.columns, answer.rows) for name, answer in answers.items()}
    counts = {name.lower(): len(answer.rows) for name, answer in answers.items()}
    return home_workbook(home.root.name, tables), counts
