"""A statement's rows as amounts, and the arithmetic that confirms them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from pragsum.figures.cells import CELL, agree
from pragsum.figures.rows import Row, is_data
from pragsum.figures.statement import Statement
from pragsum.figures.vocabulary import squeeze
from pragsum.text.patterns import Terms

ROWS_IN_A_SUM = 12
_BRACKETED = re.compile(r"\([^()]*\)")


@dataclass(frozen=True, slots=True)
class Line:
    """A row that has been read, in the unit in which it is printed."""

    row: Row
    label: str
    value: Decimal
    prior: Decimal | None

    def digits(self, years_back: int = 0) -> str:
        """A year's amount as it is printed, without sign or unit."""
        wanted = re.sub(r"\D", "", str((self.value, self.prior)[years_back])).lstrip("0")
        numbers = (match["digits"] or "" for match in map(CELL.fullmatch, self.row.cells) if match)
        return next((n for n in numbers if re.sub(r"\D", "", n).lstrip("0") == wanted), "")


def read_line(statement: Statement, row: Row, *captions: Row) -> Line | None:
    """The label is the row's own, after those of the captions that give it meaning."""
    labels = [one.label.strip(" :–—-•") for one in (*captions, row)]
    pair = statement.columns.pair(row)
    return Line(row, ": ".join(filter(None, labels)), *pair) if pair else None


def signed(line: Line, terms: Terms) -> Line | None:
    """Some statements print a loss as a positive amount, and say so in its label."""
    outside = squeeze(_BRACKETED.sub("", line.label))
    key = squeeze(line.label)
    if terms["profit"].search(outside) or not terms["loss"].search(key):
        return line
    if terms["profit"].search(key):
        # "Loss (profit)" should mean that brackets mark a profit, and often doesn't.
        return None if terms["loss"].search(outside) else line
    if line.value <= 0:
        return line
    if line.prior is not None and line.prior < 0:
        return None
    return replace(line, value=-line.value, prior=line.prior and -line.prior)


def adds_up(statement: Statement, line: Line, years_back: int) -> bool:
    """Whether the amount is a sum or difference of those above it, or a term of one below it."""
    rows = [row for row in statement.rows if is_data(row)]
    at = rows.index(line.row)

    def column(start: int, end: int) -> Iterator[Decimal]:
        pairs = map(statement.columns.pair, rows[max(0, start) : end])
        return (pair[years_back] for pair in pairs if pair)

    value = next(column(at, at + 1))
    above = list(column(at - ROWS_IN_A_SUM, at))
    if any(_leads_to(value, first, above[n + 1 :]) for n, first in enumerate(above)):
        return True
    below = list(column(at + 1, at + ROWS_IN_A_SUM))
    return any(result and _leads_to(result, value, below[:n]) for n, result in enumerate(below))


def _leads_to(result: Decimal, first: Decimal, between: list[Decimal]) -> bool:
    """Whether the amounts between, or their total on the last row, take the first to the result."""
    steps = (sum(between, Decimal(0)), *between[-1:])
    return any(agree(abs(result), abs(first + sign * step)) for step in steps for sign in (1, -1))
