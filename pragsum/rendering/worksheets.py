"""Writes Excel sheets in which numbers are numbers, and text is only ever text."""

from datetime import date
from functools import cache
from typing import Any

from xlsxwriter import Workbook

from pragsum.rendering.printable import printable

# A number or a date comes with its format.
Cell = str | tuple[float | date, str] | None

# The title and the unit stand above the header.
_HEADER_ROW = 2
SIGNED_PERCENT = "+0.0%;-0.0%;0.0%"


class Sheets:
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

    def add(self, cells: list[Cell], **style: object) -> None:
        for column, cell in enumerate(cells):
            if isinstance(cell, tuple):
                cell_format = self._format(num_format=cell[1], **style)
                self._sheet.write(self._row, column, cell[0], cell_format)
            elif cell:
                self._sheet.write_string(self._row, column, printable(cell), self._format(**style))
        self._row += 1

    def add_filter(self) -> None:
        """Lets the reader sort and filter the rows that have been added."""
        self._sheet.autofilter(_HEADER_ROW, 0, self._row - 1, self._sheet.dim_colmax)


def amount_cell(amount: float | None, decimals: int) -> Cell:
    digits = "#,##0" + f".{'0' * decimals}" * bool(decimals)
    return None if amount is None else (amount, f"{digits}_);({digits})")


def whole_cell(number: int | None) -> Cell:
    return None if number is None else (number, "0")
