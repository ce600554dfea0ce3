"""A report's statements for a terminal and as CSV."""

import textwrap
from dataclasses import astuple, fields

from pragsum.figures.model import (
    STATEMENT_TITLES,
    Line,
    Period,
    Statement,
    Statements,
    StatementValue,
)
from pragsum.rendering.amounts import written_unit
from pragsum.rendering.figures import figure_notes, figure_rows
from pragsum.rendering.printable import printable
from pragsum.rendering.terminal import table
from pragsum.text.spreadsheets import to_csv

NOT_ANNUAL = "This is not an annual report on twelve months, so no statements are given."
_LONGEST_LABEL = 58
LEGEND = "✓ marks a line whose amounts take part in sums that hold. ? is a cell that can't be read."


def report_title(read: Statements, name: str) -> str:
    year = f", {read.fiscal_year}" if read.fiscal_year else ""
    return printable(f"{read.company or name}{year}")


def period_heading(period: Period) -> str:
    weeks = f" ({period.weeks} weeks)" if period.weeks not in (None, 52) else ""
    return f"{period.end or period.year or 'this year'}{weeks}"


def decimals_in(amounts: list[float | None]) -> int:
    """The fewest decimals that show all the amounts exactly."""
    known = [amount for amount in amounts if amount is not None]
    return next((n for n in range(6) if all(round(one, n) == one for one in known)), 6)


def money_decimals(statement: Statement) -> int:
    lines = (line for line in statement.lines if line.measure == "money")
    return decimals_in([amount for line in lines for amount in line.amounts])


def line_unit(line: Line) -> str:
    if line.power is None:
        return "not known"
    if line.measure == "per_share":
        hundredths = "pence" if line.currency == "GBP" else f"{line.currency} cents"
        return f"{hundredths if line.power else line.currency} a share"
    return written_unit("shares" if line.measure == "shares" else line.currency, line.power)


def statements_to_csv(read: Statements) -> str:
    return to_csv([field.name for field in fields(StatementValue)], map(astuple, read.rows()))


def statements_to_terminal(read: Statements, name: str) -> str:
    title = report_title(read, name)
    parts = [f"{title}\n{'=' * len(title)}"]
    if not read.is_annual:
        return f"{parts[0]}\n{NOT_ANNUAL}\n"
    header, *rows = figure_rows(read.figures, read.missing)
    parts += [table(header, rows), *figure_notes(read)]
    for kind, statement in read.statements.items():
        parts.append(_statement(statement) if statement else f"{STATEMENT_TITLES[kind]}: not found")
    return "\n\n".join([*parts, LEGEND] if any(read.statements.values()) else parts) + "\n"


def _statement(statement: Statement) -> str:
    page = f", page {statement.page}" if statement.page else ""
    unit = written_unit(statement.currency, statement.power)
    decimals = money_decimals(statement)
    rows = [("", *map(period_heading, statement.periods), "")]
    rows += [_cells(line, decimals, len(statement.periods)) for line in statement.lines]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
        for label, *cells in rows
    )
    title = f"{STATEMENT_TITLES[statement.kind]} ({unit}{page})"
    return "\n".join([title, "-" * len(title), *lines])


def _cells(line: Line, decimals: int, periods: int) -> tuple[str, ...]:
    indent = "  " if line.amounts and not line.is_total else ""
    label = indent + textwrap.shorten(printable(line.label), _LONGEST_LABEL, placeholder="…")
    if not line.amounts:
        return (label, *[""] * (periods + 1))
    return (label, *written_amounts(line, decimals), "✓" if all(line.proved) else "")


def written_amounts(line: Line, usual_decimals: int) -> list[str]:
    decimals = usual_decimals if line.measure == "money" else decimals_in(list(line.amounts))
    return ["?" if one is None else f"{one:,.{decimals}f}" for one in line.amounts]
