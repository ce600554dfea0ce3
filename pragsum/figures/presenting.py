"""From the accounts as they were read to the statements that users get."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from math import log10

from pragsum.figures.accounts import Accounts
from pragsum.figures.definitions import FIGURES
from pragsum.figures.model import (
    STATEMENT_TITLES,
    Industry,
    Line,
    Period,
    Statement,
    StatementKind,
    Statements,
)
from pragsum.figures.results import includes_minorities
from pragsum.figures.tables.table import Entry
from pragsum.figures.tagged_lines import tagged_statement
from pragsum.figures.units import Measured

_INDUSTRIES: tuple[Industry, ...] = ("bank", "insurer", "fund")
# A report's "2022" may end in early 2023.
_MOST_YEARS_APART = 1


def present(accounts: Accounts) -> Statements:
    document = accounts.report.document
    found = {name: accounts.figure(name) for name in FIGURES}
    names = {entry: name for name, one in found.items() if one.figure for entry in one.entries}
    figures = {name: one.figure for name, one in found.items()}
    statements = {
        kind: _statement(accounts, kind, names)
        or (tagged_statement(accounts.tags, kind, figures) if document.is_annual else None)
        for kind in STATEMENT_TITLES
    }
    income = accounts.statement("income_statement")
    result = found["net_profit"]
    weeks = [*_weeks(accounts, statements), None, None]
    return Statements(
        company=document.company,
        fiscal_year=document.fiscal_year,
        period_end=document.period_end,
        is_annual=document.is_annual,
        statements=statements,
        figures=figures,
        missing={name: accounts.why_missing(name) for name, one in found.items() if not one.figure},
        net_profit_includes_minorities=includes_minorities(
            income.table, result.entries[0], accounts.labels
        )
        if income and result.figure and result.entries
        else None,
        industry=_industry(accounts),
        weeks=weeks[0],
        prior_weeks=weeks[1],
    )


def _statement(
    accounts: Accounts, kind: StatementKind, names: dict[Entry, str]
) -> Statement | None:
    if not (measured := accounts.statement(kind)):
        return None
    lines = tuple(
        _line(accounts, measured, entry, names.get(entry))
        for entry in measured.table.entries
        if entry.amounts or entry.key
    )
    printed = measured.table.periods
    end, own = printed[0].end, accounts.report.document.period_end
    if not measured.table.header.title(kind) and end and own and end[5:7] != own[5:7]:
        # With no title between them, the date may be that of the auditor's signature.
        printed = [replace(period, end=None) for period in printed]
    periods = tuple(_dated(accounts, printed))
    return Statement(kind, periods, measured.currency, measured.power, lines)


def _line(accounts: Accounts, measured: Measured, entry: Entry, figure: str | None) -> Line:
    page = accounts.report.search.page_at(entry.row.offset)
    if not entry.amounts:
        return Line(entry.label, page)
    power, currency = measured.power, measured.currency
    if entry.measure == "per_share":
        power, currency = accounts.unit_of(measured, entry) or (None, None)
    elif entry.measure == "shares":
        power, currency = _power_of_shares(accounts, entry), None
    amounts = tuple(None if amount is None else float(amount + 0) for amount in entry.amounts)
    is_total = bool(entry.terms or entry.parts)
    proved = tuple(entry.proved)
    return Line(
        entry.label, page, amounts, proved, power, currency, entry.measure, is_total, figure
    )


def _power_of_shares(accounts: Accounts, entry: Entry) -> int | None:
    """The scale at which the count is near profit over earnings a share."""
    profit, eps = (accounts.figure(name).figure for name in ("net_profit", "eps"))
    if not (profit and eps and profit.value and eps.value and entry.amounts[0]):
        return None
    power = log10(abs(profit.value / eps.value / float(entry.amounts[0])))
    return next((one for one in (0, 3, 6) if abs(power - one) < 0.5), None)


def _dated(accounts: Accounts, periods: Sequence[Period]) -> Iterator[Period]:
    """Where the header gives only years, the tags or the report's own date give their ends."""
    tagged = accounts.tags.periods
    latest = accounts.report.document.period_end
    for place, period in enumerate(periods):
        if place < len(tagged) and abs(tagged[place].year - period.year) <= _MOST_YEARS_APART:
            yield replace(tagged[place], year=period.year)
        elif (
            not period.end
            and latest
            and abs(int(latest[:4]) - periods[0].year) <= _MOST_YEARS_APART
        ):
            yield replace(period, end=_years_before(latest, periods[0].year - period.year))
        else:
            yield period


def _years_before(end: str, years: int) -> str | None:
    """Only a month's last day recurs: a year of weeks ends on another date each time."""
    day = date.fromisoformat(end)
    following = date.fromordinal(day.toordinal() + 1)
    if following.day != 1:
        return None if years else end
    earlier = following.replace(year=following.year - years)
    return date.fromordinal(earlier.toordinal() - 1).isoformat()


def _weeks(
    accounts: Accounts, statements: dict[StatementKind, Statement | None]
) -> list[int | None]:
    """Each year's length as a heading states it, or as the dates of two year-ends show it."""
    read = [statement.periods for statement in statements.values() if statement]
    if not accounts.report.document.is_annual:
        return []
    lengths = [_lengths(periods) for periods in (*read, accounts.tags.periods)]
    return [
        next(filter(None, (each[n] for each in lengths if n < len(each))), None) for n in (0, 1)
    ]


def _lengths(periods: Sequence[Period]) -> list[int | None]:
    ends = [date.fromisoformat(period.end) if period.end else None for period in periods]
    gaps = [(a - b).days if a and b else 0 for a, b in zip(ends, [*ends[1:], None], strict=False)]
    return [
        period.weeks or (days // 7 if days in (364, 371) else None)
        for period, days in zip(periods, gaps, strict=True)
    ]


def _industry(accounts: Accounts) -> Industry | None:
    statements = filter(
        None, [accounts.statement("income_statement"), accounts.statement("balance_sheet")]
    )
    keys = "\n".join(entry.key for one in statements for entry in one.table.entries)
    labels = accounts.labels
    if labels["gross_profit"].search(keys):
        return None
    has_revenue = accounts.figure("revenue").figure is not None
    named = (one for one in _INDUSTRIES if labels[one].search(keys))
    return next((one for one in named if one != "fund" or not has_revenue), None)
