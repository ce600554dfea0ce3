"""A statement's rows as amounts, and the arithmetic that confirms them."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from pragsum.figures.cells import CELL, agree
from pragsum.figures.rows import Row, is_data
from pragsum.figures.statement import Statement
from pragsum.figures.vocabulary import Terms, squeeze

ROWS_IN_A_SUM = 12
_BRACKETED = re.compile(r"\([^()]*\)")


@dataclass(frozen=True, slots=True)
class Line:
    """A row that has been read, in the unit in which it is printed."""

    row: Row
    label: str
    value: Decimal
    prior: Decimal | None

    @property
    def digits(self) -> str:
        """This year's amount as it is printed, without sign or unit."""
        wanted = "".join(map(str, self.value.as_tuple().digits))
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


def adds_up(statement: Statement, line: Line) -> bool:
    """Whether the amount is a sum or difference of those above it, or a term of one below it."""
    rows = [row for row in statement.rows if is_data(row)]
    at = rows.index(line.row)
    above = map(statement.columns.pair, rows[max(0, at - ROWS_IN_A_SUM) : at])
    if _follows(abs(line.value), [pair[0] for pair in above if pair]):
        return True
    amounts = [abs(line.value)]
    for pair in filter(None, map(statement.columns.pair, rows[at + 1 : at + ROWS_IN_A_SUM])):
        if len(amounts) > 1 and pair[0] and _follows(abs(pair[0]), amounts):
            return True
        amounts.append(pair[0])
    return False


def _follows(value: Decimal, amounts: list[Decimal]) -> bool:
    """Whether it is some amount with the last, or all that come after it, added or taken away."""
    rest = Decimal(0)
    for amount in reversed(amounts):
        sums = (amount + rest, amount - rest, amount + amounts[-1], amount - amounts[-1])
        if any(agree(value, abs(one)) for one in sums):
            return True
        rest += amount
    return False
