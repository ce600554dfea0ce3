"""Key figures from the printed income statement."""

from decimal import Decimal

from pragsum.figures import results
from pragsum.figures.earnings import earnings_per_share
from pragsum.figures.results import Line
from pragsum.figures.rows import is_data
from pragsum.figures.search import Report
from pragsum.figures.statement import Statement, income_statements
from pragsum.figures.units import currency_of, per_share_unit, scale_of
from pragsum.figures.vocabulary import fold
from pragsum.summary import Figure

# No company has fewer shares or more; a count outside these shows a unit or a column misread.
_FEWEST_SHARES, _MOST_SHARES = 5e4, 2e11


def printed_figures(report: Report) -> dict[str, Figure]:
    terms = report.words.statement
    for statement in income_statements(report):
        first = next(row for row in statement.rows if is_data(row))
        profit = results.net_profit(statement, terms)
        # Other statements start with the result, before or after tax, and go on from there.
        if not profit or profit.row is first or terms["before_tax"].search(first.key):
            continue
        if figures := _figures(report, statement, results.revenue(statement, terms), profit):
            return figures
    return {}


def _figures(
    report: Report, statement: Statement, revenue: Line | None, profit: Line
) -> dict[str, Figure]:
    terms = report.words.statement
    lines = {
        name: line
        for name, line in {"revenue": revenue, "net_profit": profit}.items()
        if line and line.value and _is_confirmed(report, statement, line)
    }
    currency = currency_of(report, statement) if "net_profit" in lines else None
    scale = scale_of(report, statement, list(lines.values())) if currency else None
    if currency is None or scale is None:
        return {}
    figures = {name: _figure(report, line, scale, currency) for name, line in lines.items()}
    if earnings := earnings_per_share(statement, profit, terms):
        eps = _per_share(report, statement, *earnings, currency)
        if eps and _FEWEST_SHARES <= figures["net_profit"].value / eps.value <= _MOST_SHARES:
            figures["eps"] = eps
    for row in statement.rows:
        if terms["dividend"].fullmatch(row.key) and (line := results.read_line(statement, row)):
            dividend = _per_share(report, statement, line, row.text, currency)
            if dividend and dividend.value > 0:
                figures["dividend_per_share"] = dividend
    return figures


def _is_confirmed(report: Report, statement: Statement, line: Line) -> bool:
    """An amount must take part in the statement's arithmetic, or be printed a second time."""
    if results.adds_up(statement, line):
        return True
    digits = "".join(map(str, line.value.as_tuple().digits))
    printed = [
        c.strip("()$£€-–−") for c in line.row.cells if "".join(filter(str.isdigit, c)) == digits
    ]
    return len(digits) > 2 and len(report.find(printed[:1])) > 1


def _per_share(
    report: Report, statement: Statement, line: Line, nearby: str, currency: str
) -> Figure | None:
    if line.value == 0:
        return None
    unit = per_share_unit(report, line, nearby, currency)
    if unit is None and report.words.units["unscaled_shares"].search(fold(statement.heading)):
        unit = 0, currency
    return _figure(report, line, *unit) if unit else None


def _figure(report: Report, line: Line, scale: int, currency: str) -> Figure:
    prior = None if line.prior is None else _scaled(line.prior, scale)
    page = report.page_at(line.row.offset)
    return Figure(_scaled(line.value, scale), prior, currency, page, line.label)


def _scaled(value: Decimal, scale: int) -> float:
    return float(value.scaleb(scale)) + 0.0
