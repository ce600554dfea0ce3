"""Key figures from the printed income statement, each given only where its checks pass."""

import re
from dataclasses import replace

from pragsum.figures.currency import Unit, currency_of, unit_in
from pragsum.figures.earnings import earnings_per_share
from pragsum.figures.lines import Line, adds_up, read_line
from pragsum.figures.profit import net_profit
from pragsum.figures.revenue import revenue
from pragsum.figures.rows import is_data
from pragsum.figures.scale import named_scale, scale_of
from pragsum.figures.search import Report
from pragsum.figures.statement import Statement, income_statements
from pragsum.summary import Figure
from pragsum.text.folding import fold

# Profit over earnings a share is a count of shares. One outside these bounds, or this many times
# last year's, shows a unit or a column misread.
_FEWEST_SHARES, _MOST_SHARES = 2e5, 2e11
_MOST_GROWTH_IN_SHARES = 100


def printed_figures(report: Report) -> dict[str, Figure]:
    terms = report.words.statement
    for statement in income_statements(report):
        first = next(row for row in statement.rows if is_data(row))
        profit = _confirmed(report, statement, net_profit(statement, terms))
        # Other statements start with the result, before or after tax, and go on from there.
        if not profit or profit.row is first or terms["before_tax"].search(first.key):
            continue
        if figures := _figures(report, statement, profit):
            return figures
    return {}


def _figures(report: Report, statement: Statement, profit: Line) -> dict[str, Figure]:
    terms = report.words.statement
    lines = {"net_profit": profit}
    sales = _confirmed(report, statement, revenue(statement, terms))
    if sales and sales.value > 0:
        lines["revenue"] = sales
    currency = currency_of(report, statement.top)
    power = scale_of(report, statement, [line.value for line in lines.values()])
    if currency is None or power is None:
        return {}
    figures = {name: _figure(report, line, Unit(power, currency)) for name, line in lines.items()}
    earnings = earnings_per_share(statement, profit, terms)
    if eps := earnings and _per_share(report, statement, *earnings, currency):
        if _fits(eps, figures["net_profit"]):
            figures["eps"] = eps
        elif power == 0 and 0 < figures["net_profit"].value / eps.value < _FEWEST_SHARES:
            return {}
    for row in statement.rows:
        if terms["dividend"].fullmatch(row.key) and (line := read_line(statement, row)):
            dividend = _per_share(report, statement, line, [row.text], currency)
            if dividend and dividend.value > 0:
                figures["dividend_per_share"] = dividend
    return figures


def _confirmed(report: Report, statement: Statement, line: Line | None) -> Line | None:
    """An amount must take part in the statement's arithmetic, or be printed a second time."""
    if not line or not line.value:
        return None
    this_year, last_year = (
        adds_up(statement, line, back) or len(report.find_number(line.digits(back))) > 1
        for back in (0, 1)
    )
    return replace(line, prior=line.prior if last_year else None) if this_year else None


def _per_share(
    report: Report, statement: Statement, line: Line, context: list[str], currency: str
) -> Figure | None:
    # No arithmetic checks an amount a share, so OCR must have read it twice.
    is_scanned = report.page_at(line.row.offset) in report.document.ocr_pages
    if not line.value or (is_scanned and len(report.find_number(line.digits())) < 2):
        return None
    for text in (" ".join(line.row.cells), *context):
        unit = unit_in(text, currency, report.words)
        if unit and (unit.power or not named_scale(text, report.words)):
            return _figure(report, line, unit)
    unit = _unit_elsewhere(report, line, currency)
    if not unit and report.words.units["unscaled_shares"].search(fold(statement.heading)):
        unit = Unit(0, currency)
    return _figure(report, line, unit) if unit else None


def _unit_elsewhere(report: Report, line: Line, currency: str) -> Unit | None:
    """The one unit with which the highlights or the notes print the same amount."""
    printed = re.compile(rf"\S*(?<![\d.,]){re.escape(line.digits())}(?!\d)\)? ?[^\s\d]*")
    mentions = (
        printed.search(report.around(at, 6, 18)) for at in report.find_number(line.digits())
    )
    units = {
        unit_in(mention[0], currency, report.words)
        for mention in mentions
        if mention and not report.words.units["million_suffix"].search(fold(mention[0]))
    } - {None}
    return units.pop() if len(units) == 1 else None


def _fits(eps: Figure, profit: Figure) -> bool:
    shares = profit.value / eps.value
    earlier = abs(profit.prior / eps.prior) if profit.prior and eps.prior else shares
    return _FEWEST_SHARES <= shares <= _MOST_SHARES and shares < _MOST_GROWTH_IN_SHARES * earlier


def _figure(report: Report, line: Line, unit: Unit) -> Figure:
    return Figure(
        value=float(line.value.scaleb(unit.power)),
        prior=None if line.prior is None else float(line.prior.scaleb(unit.power) + 0),
        currency=unit.currency,
        page=report.page_at(line.row.offset),
        label=line.label,
    )
