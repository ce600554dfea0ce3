"""A report's figures and statements as an Excel workbook, in which text is only ever text."""

from io import BytesIO

from xlsxwriter import Workbook

from pragsum.figures.definitions import FIGURES
from pragsum.figures.model import STATEMENT_TITLES, Statement, Statements
from pragsum.rendering.amounts import written_unit
from pragsum.rendering.figures import MISSING_WORDS, figure_notes
from pragsum.rendering.statements import (
    NOT_ANNUAL,
    decimals_in,
    line_unit,
    money_decimals,
    period_heading,
    report_title,
)
from pragsum.rendering.worksheets import SIGNED_PERCENT, Sheets, amount_cell, whole_cell


def statements_to_xlsx(read: Statements, name: str) -> bytes:
    saved = BytesIO()
    with Workbook(saved, {"in_memory": True}) as book:
        sheets, title = Sheets(book), report_title(read, name)
        _figures(sheets, read, title)
        for statement in filter(None, read.statements.values()):
            _statement(sheets, statement, title)
    return saved.getvalue()


def _figures(sheets: Sheets, read: Statements, title: str) -> None:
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
        change = (value / prior - 1, SIGNED_PERCENT) if prior and prior > 0 and value >= 0 else None
        amounts = [amount_cell(value, decimals), amount_cell(prior, decimals), change]
        sheets.add(
            [definition.title, *amounts, figure.currency, whole_cell(figure.page), figure.label]
        )


def _statement(sheets: Sheets, statement: Statement, title: str) -> None:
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
        amounts = [amount_cell(amount, decimals) for amount in line.amounts]
        proved = "yes" if all(line.proved) else "in part" if any(line.proved) else "no"
        figure = line.figure and FIGURES[line.figure].title
        cells = [line.label, *amounts, line_unit(line), proved, whole_cell(line.page), figure]
        sheets.add(cells, bold=line.is_total)
