"""The dividend a share in tables other than the income statement."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from pragsum.figures.earnings import declared_dividend, unit_of_share
from pragsum.figures.model import in_whole_units
from pragsum.figures.tables.header import Header
from pragsum.figures.tables.pieces import header_above, pieces_from
from pragsum.figures.tables.report import Report
from pragsum.figures.tables.rows import Row
from pragsum.figures.tables.table import read_table
from pragsum.figures.tables.years import years_in
from pragsum.summary import Figure
from pragsum.text.folding import fold

_MOST_TABLES = 3
_ROWS_TO_CLOSING_BALANCE = 14


def tabled_dividend(report: Report, currency: str) -> Figure | None:
    return _in_statement_of_equity(report, currency) or _in_other_table(report, currency)


def _rows_on_dividends(report: Report) -> Iterator[Row]:
    offsets = report.search.find(report.words.needles["dividend"])
    for block in dict.fromkeys(map(report.search.block_at, offsets)):
        text = report.document.blocks[block].text
        is_row = "\t" in text or report.document.blocks[block].kind == "table_row"
        if is_row and "." in text.replace(",", "."):
            yield report.rows_of(block)[0]


def _in_other_table(report: Report, currency: str) -> Figure | None:
    """From a row such as "Dividends declared per share" in a table of years."""
    labels = report.words.labels
    rows = (
        row for row in _rows_on_dividends(report) if labels["dividend_per_share"].fullmatch(row.key)
    )
    for row in islice(rows, _MOST_TABLES):
        if not (lines := header_above(report, row.offset)) or Header(lines, report).says("interim"):
            continue
        body = next(pieces_from(report, lines)).rows
        table = read_table(Header(lines, report), body, report.words, has_shares=True)
        if not table or table.periods[0].year != report.document.fiscal_year:
            continue
        for entry in declared_dividend(table, labels):
            unit = unit_of_share(report, table, entry, currency, None)
            if unit and entry.amounts[0] and len(table.periods) > 1:
                value, prior = (
                    one and in_whole_units(one, unit.power) for one in entry.amounts[:2]
                )
                page = report.search.page_at(entry.row.offset)
                return Figure(float(value or 0), prior or None, unit.currency, page, entry.label)
    return None


def _in_statement_of_equity(report: Report, currency: str) -> Figure | None:
    """From rows such as "Dividends ($1.20 per share)", each dated by the balance that follows."""
    terms = report.words.dividend
    by_year: dict[int | None, list[Figure]] = {}
    for row in _rows_on_dividends(report):
        label = fold(row.label)
        match = terms["in_equity"].search(label)
        if match and not terms["other_kind"].search(label, 0, match.end()):
            page = report.search.page_at(row.offset)
            figure = Figure(float(match[1]), None, currency, page, row.label)
            by_year.setdefault(_year_of_next_balance(report, row), []).append(figure)
    year = report.document.fiscal_year or 0
    this, last = (by_year.get(one, []) for one in (year, year - 1))
    if len(this) != 1:
        return None
    return replace(this[0], prior=last[0].value if len(last) == 1 else None)


def _year_of_next_balance(report: Report, row: Row) -> int | None:
    terms = report.words.dividend
    below = islice(report.rows_from(row.offset + 1), _ROWS_TO_CLOSING_BALANCE)
    text = next((fold(one.text) for one in below if terms["balance"].match(fold(one.label))), "")
    years = years_in(text)
    return years[0] - bool(terms["early_january"].search(text)) if years else None
