"""The rows of an income statement that hold revenue and the result after tax."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from pragsum.figures.cells import agree
from pragsum.figures.rows import Row, is_data
from pragsum.figures.statement import Statement
from pragsum.figures.vocabulary import Terms

_ROWS_IN_A_SUM = 12


@dataclass(frozen=True, slots=True)
class Line:
    """A row that has been read, in the units in which it is printed."""

    row: Row
    label: str
    value: Decimal
    prior: Decimal | None


def read_line(statement: Statement, row: Row, label: str | None = None) -> Line | None:
    pair = statement.columns.pair(row)
    return Line(row, (label or row.label).strip(" :–—-•"), *pair) if pair else None


def revenue(statement: Statement, terms: Terms) -> Line | None:
    rows = statement.rows
    start = next(n for n, row in enumerate(rows) if is_data(row))
    past = (n for n, row in enumerate(rows) if n >= start and _is_past_revenue(row, terms))
    end = next(past, len(rows))
    rows = rows[:end]
    for row in reversed(rows):
        if row.cells[1:] and terms["total_revenue"].fullmatch(row.key):
            return read_line(statement, row)
    named = [n for n, row in enumerate(rows) if terms["revenue"].fullmatch(row.key)]
    kinds = [n for n, row in enumerate(rows) if _is_kind_of_revenue(row, terms)]
    if not named + kinds:
        return None
    first = min(named + kinds)
    if total := _total_of_parts(statement, rows[first:], terms):
        return total
    below = [row for row in rows[first:] if row.cells[1:]]
    if (
        named
        and not rows[first].cells[1:]
        and len(below) == 1
        and not terms["not_revenue"].search(below[0].key)
    ):
        return read_line(statement, below[0], f"{rows[first].label.rstrip(':')}: {below[0].label}")
    amounts = [n for n in named or kinds if rows[n].cells[1:]]
    is_first = amounts and not any(row.cells[1:] for row in rows[: amounts[0]])
    if len(amounts) == 1 and (named or is_first):
        return read_line(statement, rows[amounts[0]])
    return None


def net_profit(statement: Statement, terms: Terms) -> Line | None:
    """The whole year's result after tax; failing that, the owners' share of it."""
    rows = [row for row in statement.rows if row.cells[1:]]
    start = next((n + 1 for n, row in enumerate(rows) if _is_before_tax(row, terms)), 0)
    discontinued = discontinued_rows(statement, terms)
    results = [row for row in rows[start:] if _is_result(row, terms)]
    if discontinued:
        results = [
            row
            for row in results
            if not terms["continuing"].search(row.key) or terms["both"].search(row.key)
        ]
        results = [row for row in results if rows.index(row) > rows.index(discontinued[0])]
    whole = [row for row in results if not terms["attributable"].fullmatch(row.key)]
    last = [row for row in whole[:3] if terms["bottom_line"].fullmatch(row.key)]
    line = read_line(statement, (last or whole or results)[0]) if results else None
    if not results and start and not discontinued:
        line = _after_tax(statement, rows[start - 1 : start + 5], terms)
    return signed(line, line.row.key, terms) if line else None


def discontinued_rows(statement: Statement, terms: Terms) -> list[Row]:
    """The rows below the result before tax that give an amount for discontinued operations."""
    rows = statement.rows
    start = next((n for n, row in enumerate(rows) if _is_before_tax(row, terms)), 0)
    found = []
    for above, row in zip(rows[start:], rows[start + 1 :], strict=False):
        if terms["per_share"].search(row.key) or terms["comprehensive"].match(row.key):
            break
        key = row.key if above.cells[1:] else above.key + row.key
        is_part = terms["discontinued"].search(key) and not terms["both"].search(key)
        if (
            is_part
            and row.cells[1:]
            and any(cell[-1].isdigit() or ")" in cell for cell in row.cells[-2:])
        ):
            found.append(row)
    return found


def signed(line: Line, key: str, terms: Terms) -> Line | None:
    """Some statements print a loss as a positive amount, and say so in its label."""
    if line.value <= 0 or terms["profit"].search(key) or not terms["loss"].search(key):
        return line
    if line.prior is not None and line.prior < 0:
        return None
    return replace(line, value=-line.value, prior=line.prior and -line.prior)


def adds_up(statement: Statement, line: Line) -> bool:
    """Whether the amount is a sum or difference of those above it, or a term of one below it."""
    rows = [row for row in statement.rows if row.cells[1:]]
    at = rows.index(line.row)
    above = _values(statement, rows[max(0, at - _ROWS_IN_A_SUM) : at])
    below = _values(statement, rows[at + 1 : at + _ROWS_IN_A_SUM])
    value = abs(line.value)
    return _follows(value, above) or any(
        _follows(abs(below[n]), [value, *below[:n]]) for n in range(1, len(below))
    )


def _after_tax(statement: Statement, rows: Sequence[Row], terms: Terms) -> Line | None:
    """The row that is the result before tax less the tax, whatever else its label says."""
    before = read_line(statement, rows[0])
    for above, row in pairwise(rows[1:]):
        tax, line = read_line(statement, above), read_line(statement, row)
        if before and tax and line and terms["tax"].search(above.key):
            is_result = terms["profit"].search(row.key) or terms["loss"].search(row.key)
            if (
                is_result
                and not terms["adjusted"].search(row.key)
                and line.value in (before.value + tax.value, before.value - tax.value)
            ):
                return line
    return None


def _follows(value: Decimal, terms: list[Decimal]) -> bool:
    rest = Decimal(0)
    for term in reversed(terms):
        last = terms[-1]
        if any(agree(value, abs(s)) for s in (term + rest, term - rest, term + last, term - last)):
            return True
        rest += term
    return False


def _values(statement: Statement, rows: Sequence[Row]) -> list[Decimal]:
    return [pair[0] for row in rows if (pair := statement.columns.pair(row))]


def _total_of_parts(statement: Statement, rows: Sequence[Row], terms: Terms) -> Line | None:
    parts: list[Decimal] = []
    for row in rows[:_ROWS_IN_A_SUM]:
        if line := read_line(statement, row, row.label or rows[0].label):
            may_be_total = (
                not row.key
                or terms["revenue"].fullmatch(row.key)
                or terms["total"].fullmatch(row.key)
            )
            if may_be_total and parts and agree(line.value, sum(parts, Decimal(0))):
                is_income = any(
                    terms["other_income"].search(r.key) for r in rows[: rows.index(row)]
                )
                return None if is_income and rows[0].cells[1:] else line
            parts.append(line.value)
    return None


def _is_kind_of_revenue(row: Row, terms: Terms) -> bool:
    return bool(terms["some_revenue"].search(row.key)) and not (
        terms["not_revenue"].search(row.key) or terms["adjusted"].search(row.key)
    )


def _is_past_revenue(row: Row, terms: Terms) -> bool:
    return bool(terms["costs"].search(row.key) or _is_before_tax(row, terms))


def _is_before_tax(row: Row, terms: Terms) -> bool:
    return bool(row.cells[1:] and terms["before_tax"].search(row.key))


def _is_result(row: Row, terms: Terms) -> bool:
    key = row.key
    if terms["attributable"].fullmatch(key):
        excluded = ("minority", "per_share", "adjusted", "discontinued")
        return not any(terms[kind].search(key) for kind in excluded)
    if terms["net_profit"].fullmatch(key):
        return True
    shorter = terms["continuing"].sub("", key)
    return shorter != key and bool(terms["net_profit"].fullmatch(shorter))
