"""A home's companies, financials and warnings as an Excel workbook."""

from collections.abc import Mapping, Sequence
from datetime import date
from io import BytesIO
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from pragsum.figures.definitions import FIGURES
from pragsum.rendering.figures import MISSING_WORDS
from pragsum.rendering.outline import WARNING_TITLES
from pragsum.rendering.statements import decimals_in
from pragsum.rendering.worksheets import SIGNED_PERCENT, Cell, Sheets, amount_cell


class _Column(NamedTuple):
    title: str
    width: int
    # An amount has none of its own.
    number_format: str | None = None


_COLUMNS = {
    "company": _Column("Company", 36),
    "fiscal_year": _Column("Year", 8, "0"),
    "first_year": _Column("First year", 12, "0"),
    "last_year": _Column("Latest year", 13, "0"),
    "reports": _Column("Reports", 10, "0"),
    "period_end": _Column("Period end", 13, "yyyy-mm-dd"),
    "is_counted": _Column("Counts for the year", 20),
    "warnings": _Column("Warnings", 36),
    "currency": _Column("Currency", 11),
    **{name: _Column(figure.title, 21) for name, figure in FIGURES.items()},
    **{f"prior_{name}": _Column(f"{one.title}, prior", 26) for name, one in FIGURES.items()},
    "eps_currency": _Column("Currency of earnings", 22),
    "dividend_per_share_currency": _Column("Currency of dividend", 22),
    "revenue_growth": _Column("Revenue growth", 18, SIGNED_PERCENT),
    "operating_margin": _Column("Operating margin", 19, "0.0%"),
    "net_margin": _Column("Net margin", 13, "0.0%"),
    "free_cash_flow": _Column("Free cash flow", 19),
    "net_debt": _Column("Net debt", 19),
    "debt_to_equity": _Column("Debt to equity", 16, "0.00"),
    "months_of_cash": _Column("Months of cash", 17, "0.0"),
    "figure": _Column("Figure", 22),
    "value": _Column("This year", 20),
    "prior": _Column("Prior year", 20),
    "page": _Column("Page", 8, "0"),
    "label": _Column("As printed", 48),
    "missing": _Column("Why it is blank", 17),
    "kind": _Column("Warning", 40),
    "text": _Column("The report's words", 100),
    "report_id": _Column("Report", 36),
    "company_id": _Column("Company's id", 28),
}
# For the columns that hold our own codes.
_WORDS: dict[str, Mapping[Any, str]] = {
    "figure": {name: figure.title for name, figure in FIGURES.items()},
    "missing": MISSING_WORDS,
    "kind": WARNING_TITLES,
    "is_counted": {True: "yes", False: "no"},
}
_UNITS = "Amounts are in whole units of each report's currency. A blank was not found."
_NOTES = {
    "Companies": f"Each company's latest year. {_UNITS}",
    "Financials": f"A row a report. {_UNITS} The sheet Figures has the pages.",
    "Figures": f"Each figure with its page. {_UNITS}",
    "Warnings": "Each with its page. No warning does not prove a company sound.",
}


def home_workbook(title: str, tables: Mapping[str, tuple[Sequence[str], Sequence[Any]]]) -> bytes:
    """Each sheet's name, with its columns' names and its rows."""
    saved = BytesIO()
    with Workbook(saved, {"in_memory": True}) as book:
        sheets = Sheets(book)
        for name, (columns, rows) in tables.items():
            headings = {_COLUMNS[column].title: _COLUMNS[column].width for column in columns}
            sheets.start(name, f"{title}: {name.lower()}", _NOTES[name], headings)
            for row in rows:
                sheets.add(list(map(_cell, columns, row)))
            sheets.add_filter()
    return saved.getvalue()


def _cell(column: str, value: str | float | date | list[str] | None) -> Cell:
    if value is None:
        return None
    if isinstance(value, list):
        return "; ".join(_WORDS["kind"][kind] for kind in value)
    if column in _WORDS:
        return _WORDS[column][value]
    if isinstance(value, str):
        return value
    if (number_format := _COLUMNS[column].number_format) or isinstance(value, date):
        return value, number_format or "General"
    # Only an amount a share is so small, and its decimals matter.
    return amount_cell(value, max(2, decimals_in([value])) if abs(value) < 1000 else 0)
