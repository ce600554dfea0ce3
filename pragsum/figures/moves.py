"""The lines of the income statement that moved the result most."""

from typing import NamedTuple

from pragsum.figures.model import Line, Statements

# A move is large from this share of the year's result, or of last year's if that is larger.
LARGE_SHARE = 0.2


class Move(NamedTuple):
    line: Line
    now: float
    before: float
    # How far it moved beyond revenue's pace, which costs are expected to keep.
    size: float


def largest_moves(statements: Statements) -> list[Move]:
    """Of all lines but revenue and totals, the largest first."""
    income = statements.statements.get("income_statement")
    pace, moves = 1.0, []
    if (revenue := statements.figures.get("revenue")) and revenue.prior:
        pace = min(2, max(0.5, revenue.value / revenue.prior))
    for line in income.lines if income else ():
        now, before = (*line.values, None, None)[:2]
        is_part = line.measure == "money" and not (line.is_total or line.figure)
        if is_part and now is not None and before is not None and now != pace * before:
            moves.append(Move(line, now, before, abs(now - pace * before)))
    return sorted(moves, key=lambda move: -move.size)


def size_of_result(statements: Statements) -> float:
    """The yardstick for what is large. It is 0 where the result is not known."""
    profit = statements.figures.get("net_profit")
    return max(abs(profit.value), abs(profit.prior or 0)) if profit else 0


def moves_behind_result(statements: Statements) -> list[Move]:
    """Those that are proved, stand above the result, and are of some weight beside it."""
    income = statements.statements.get("income_statement")
    lines = income.lines if income else ()
    end = next((place for place, line in enumerate(lines) if line.figure == "net_profit"), 0)
    least = LARGE_SHARE / 4 * size_of_result(statements)
    return [
        move
        for move in largest_moves(statements)
        if move.line in lines[:end]
        and all(move.line.proved[:2])
        and min(move.size, abs(move.now - move.before)) >= max(least, move.size / 2)
    ]
