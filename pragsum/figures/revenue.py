"""The row of an income statement that holds revenue."""

from collections.abc import Sequence
from decimal import Decimal

from pragsum.figures.cells import agree
from pragsum.figures.lines import ROWS_IN_A_SUM, Line, read_line
from pragsum.figures.rows import Row, is_data
from pragsum.figures.statement import Statement
from pragsum.text.patterns import Terms


def revenue(statement: Statement, terms: Terms) -> Line | None:
    rows = _rows_above_costs(statement.rows, terms)
    totals = [row for row in rows if is_data(row) and terms["total_revenue"].fullmatch(row.key)]
    named = [row for row in rows if terms["revenue"].fullmatch(row.key)]
    kinds = [row for row in rows if _is_kind_of_revenue(row, terms)]
    if totals:
        rest = rows[rows.index(totals[-1]) :]
        return _sum_of_parts(statement, rest, terms) or read_line(statement, totals[-1])
    if not named + kinds:
        return None
    first, *rest = rows[min(map(rows.index, named + kinds)) :]
    if total := _sum_of_parts(statement, [first, *rest], terms):
        return total
    below = [row for row in rest if is_data(row)]
    is_caption = first in named and not is_data(first)
    if is_caption and len(below) == 1 and not terms["not_revenue"].search(below[0].key):
        return read_line(statement, below[0], first)
    amounts = [row for row in named if is_data(row)]
    if not amounts:
        amounts = [row for row in kinds if is_data(row)]
        # One kind of revenue is all of it only where it is first, and only other income follows.
        data = [row for row in rows if is_data(row)]
        if amounts != data[:1] or not all(_is_other(row, terms) for row in data[1:]):
            return None
    return read_line(statement, amounts[0]) if len(amounts) == 1 else None


def _rows_above_costs(rows: Sequence[Row], terms: Terms) -> Sequence[Row]:
    start = next(n for n, row in enumerate(rows) if is_data(row))
    for end, row in enumerate(rows[start:], start):
        if terms["costs"].search(row.key) or terms["before_tax"].search(row.key):
            return rows[:end]
    return rows


def _sum_of_parts(statement: Statement, rows: Sequence[Row], terms: Terms) -> Line | None:
    """The last total, often unlabelled, of the kinds of revenue that start at the first row."""
    total = None
    parts: list[Decimal] = []
    for row in rows[:ROWS_IN_A_SUM]:
        if is_data(rows[0]) and _is_other(row, terms):
            break
        if line := read_line(statement, row, *([] if row.key else rows[:1])):
            is_sum = bool(parts) and agree(line.value, sum(parts, Decimal(0)))
            is_named = terms["revenue"].fullmatch(row.key) or terms["total"].fullmatch(row.key)
            if is_sum and (is_named or not row.key):
                total = line
            if not is_sum:
                parts.append(line.value)
    return total


def _is_kind_of_revenue(row: Row, terms: Terms) -> bool:
    return bool(terms["some_revenue"].search(row.key)) and not (
        terms["not_revenue"].search(row.key) or terms["adjusted"].search(row.key)
    )


def _is_other(row: Row, terms: Terms) -> bool:
    return bool(terms["other_income"].search(row.key))
