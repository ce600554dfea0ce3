"""The row of an income statement that holds the year's result after tax."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from pragsum.figures.lines import Line, read_line, signed
from pragsum.figures.rows import Row, is_data
from pragsum.figures.statement import Statement
from pragsum.text.patterns import Terms


def net_profit(statement: Statement, terms: Terms) -> Line | None:
    """The result of all operations; where the statement gives no such total, the owners' share."""
    rows = [row for row in _from_before_tax(statement, terms) if is_data(row)]
    results = [row for row in rows if _is_result(row, terms)]
    if discontinued := discontinued_rows(statement, terms):
        results = [
            row
            for row in results
            if rows.index(row) > rows.index(discontinued[0])
            and (terms["both"].search(row.key) or not terms["continuing"].search(row.key))
        ]
    whole = [row for row in results if not terms["attributable"].fullmatch(row.key)]
    last = [row for row in whole[:3] if terms["bottom_line"].fullmatch(row.key)]
    if results:
        line = read_line(statement, (last or whole or results)[0])
    else:
        line = None if discontinued else _after_tax(statement, rows[:6], terms)
    return line and signed(line, terms)


def discontinued_rows(statement: Statement, terms: Terms) -> list[Row]:
    """The rows below the result before tax that give an amount for discontinued operations."""
    found = []
    for above, row in pairwise(_from_before_tax(statement, terms)):
        if terms["comprehensive"].match(row.key):
            break
        key = row.key if is_data(above) else above.key + row.key
        has_amount = is_data(row) and any(map(str.isdigit, "".join(row.cells[-2:])))
        if has_amount and terms["discontinued"].search(key) and not terms["both"].search(key):
            found.append(row)
    return found


def _from_before_tax(statement: Statement, terms: Terms) -> list[Row]:
    """The rows from the result before tax, where there is one, down to earnings a share."""
    rows = statement.rows
    pretax = (
        n for n, row in enumerate(rows) if is_data(row) and terms["before_tax"].search(row.key)
    )
    return list(
        takewhile(lambda row: not terms["per_share"].search(row.key), rows[next(pretax, 0) :])
    )


def _is_result(row: Row, terms: Terms) -> bool:
    key = row.key
    if terms["attributable"].fullmatch(key):
        return not any(terms[kind].search(key) for kind in ("minority", "adjusted", "discontinued"))
    return any(map(terms["net_profit"].fullmatch, (key, terms["continuing"].sub("", key))))


def _after_tax(statement: Statement, rows: Sequence[Row], terms: Terms) -> Line | None:
    """The row that is the result before tax less the tax, whatever its label."""
    if not rows or not terms["before_tax"].search(rows[0].key):
        return None
    before = read_line(statement, rows[0])
    for above, row in pairwise(rows[1:]):
        tax, line = read_line(statement, above), read_line(statement, row)
        if before and tax and line and terms["tax"].search(above.key):
            is_rest = line.value in (before.value + tax.value, before.value - tax.value)
            if is_rest and row.key and not terms["adjusted"].search(row.key):
                return line
    return None
