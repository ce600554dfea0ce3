"""A report's figures and statements as an Excel workbook, in which text is only ever text."""

from functools import cache
from io import BytesIO
from typing import Any

from xlsxwriter import Workbook

from pragsum.figures.definitions import FIGURES
from pragsum.figures.model import STATEMENT_TITLES, Line, Statement, Statements
from pragsum.rendering.amounts import written_unit
from pragsum.rendering.figures import MISSING_WORDS, figure_notes
from pragsum.rendering.printable import printable
from pragsum.rendering.statements import (
    NOT_ANNUAL,
    decimals_in,
    money_decimals,
    period_heading,
    report_title,
)

# The title and the unit stand above the header.
_HEADER_ROW = 2
_PERCENT = "+0.0%;-0.0%;0.0%"


class _Sheets:
    def __init__(self, book: Workbook) -> None:
        self._book = book
        self._format = cache(lambda **properties: book.add_format(properties))
        self._sheet: Any = None
        self._row = 0

    def start(self, name: str, title: str, note: str, columns: dict[str, int]) -> None:
        """`columns` are the headings, each with its width."""
        self._sheet, self._row = self._book.add_worksheet(name), 0
        for column, width in enumerate(columns.values()):
            self._sheet.set_column(column, column, width)
        self._sheet.freeze_panes(_HEADER_ROW + 1, 1)
        self.add([title], bold=True, font_size=13)
        self.add([note], italic=True)
        self.add(list(columns), bold=True, bottom=1)

    def add(self, cells: list[str | tuple[float, str] | None], **style: object) -> None:
        """A number comes with its format."""
        for column, cell in enumerate(cells):
            if isinstance(cell, tuple):
                cell_format = self._format(num_format=cell[1], **style)
                self._sheet.write_number(self._row, column, cell[0], cell_format)
            elif cell:
                self._sheet.write_string(self._row, column, printable(cell), self._format(**style))
        self._row += 1


def statements_to_xlsx(read: Statements, name: str) -> bytes:
    saved = BytesIO()
    with Workbook(saved, {"in_memory": True}) as book:
        sheets, title = _Sheets(book), report_title(read, name)
        _figures(sheets, read, title)
        for statement in filter(None, read.statements.values()):
            _statement(sheets, statement, title)
    return saved.getvalue()


def _number(amount: float | None, decimals: int) -> tuple[float, str] | None:
    digits = "#,##0" + f".{'0' * decimals}" * bool(decimals)
    return None if amount is None else (amount, f"{digits}_);({digits})")


def _page(page: int | None) -> tuple[float, str] | None:
    return None if page is None else (page, "0")


def _figures(sheets: _Sheets, read: Statements, title: str) -> None:
    note = " ".join(["In whole currency units.", *figure_notes(read)])
    columns = {"Figure": 22, "This year": 20, "Prior year": 20, "Change": 10, "Currency": 10}
    columns |= {"Page": 7, "As printed": 60}
    sheets.start("Figures", title, note if read.is_annual else NOT_ANNUAL, columns)
    for name, figure in read.figures.items():
        definition = FIGURES[name]
        if not figure:
            sheets.add([definition.title, *[None] * 5, MISSING_WORDS[read.missing[name]]])
            continue
        value, prior = figure.value, figure.prior
        decimals = max(2, decimals_in([value, prior])) if definition.is_per_share else 0
        change = (value / prior - 1, _PERCENT) if prior and prior > 0 and value >= 0 else None
        amounts = [_number(value, decimals), _number(prior, decimals), change]
        sheets.add([definition.title, *amounts, figure.currency, _page(figure.page), figure.label])


def _statement(sheets: _Sheets, statement: Statement, title: str) -> None:
    name = STATEMENT_TITLES[statement.kind]
    unit = written_unit(statement.currency, statement.power)
    columns = {"Line": 64} | dict.fromkeys(map(period_heading, statement.periods), 18)
    columns |= {"Unit": 22, "Proved": 8, "Page": 7, "Figure": 20}
    sheets.start(name, f"{title}: {name.lower()}", f"As printed. Money is in {unit}.", columns)
    usual = money_decimals(statement)
    for line in statement.lines:
        if not line.amounts:
            sheets.add([line.label], italic=True)
            continue
        decimals = usual if line.measure == "money" else decimals_in(list(line.amounts))
        amounts = [_number(amount, decimals) for amount in line.amounts]
        proved = "yes" if all(line.proved) else "in part" if any(line.proved) else "no"
        figure = line.figure and FIGURES[line.figure].title
        cells = [line.label, *amounts, _unit(line), proved, _page(line.page), figure]
        sheets.add(cells, bold=line.is_total)


def _unit(line: Line) -> str:
    if line.power is None:
        return "not known"
    if line.measure == "per_share":
        hundredths = "pence" if line.currency == "GBP" else f"{line.currency} cents"
        return f"{hundredths if line.power else line.currency} a share"
    return written_unit("shares" if line.measure == "shares" else line.currency, line.power)
