"""A statement's lines from its tags alone, for a file whose print can't be read as a table."""

import re
from collections.abc import Sequence
from itertools import groupby
from math import gcd

from pragsum.documents.model import Fact
from pragsum.figures.definitions import FIGURES
from pragsum.figures.model import Line, Statement, StatementKind
from pragsum.figures.tables.sums import find_sums
from pragsum.figures.tagged import Tags
from pragsum.summary import Figure

_FLOW = re.compile(
    r"^(?:CashFlows|NetCash|Adjustments|Proceeds|Payments|Repayments|IncreaseDecrease|Purchase)"
    r"|Activities$(?<!LossFromOperatingActivities)"
)
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
_FEWEST_LINES = 3


def tagged_statement(
    tags: Tags, kind: StatementKind, figures: dict[str, Figure | None]
) -> Statement | None:
    """A repeated amount is tagged as one fact, so has a line only where it first stands."""
    lines = _stretch(tags.latest, kind)
    read = [figure for fact in lines for figure in tags.figures([_concept(fact)])]
    if len(read) < _FEWEST_LINES:
        return None
    periods = tuple(tags.periods[: 1 + any(figure.prior is not None for figure in read)])
    amounts = [(figure.value, figure.prior)[: len(periods)] for figure in read]
    is_money = ["PerShare" not in fact.concept for fact in lines]
    proved, totals = _proofs(amounts, is_money)
    return Statement(
        kind,
        periods,
        tags.currency,
        0,
        tuple(
            Line(
                fact.label or _WORD_START.sub(" ", _concept(fact)).capitalize(),
                None,
                amounts[place],
                tuple((place, period) in proved for period in range(len(periods))),
                0,
                fact.currency,
                "money" if is_money[place] else "per_share",
                place in totals,
                _figure_given(fact, figures),
            )
            for place, fact in enumerate(lines)
        ),
    )


def _concept(fact: Fact) -> str:
    return fact.concept.rpartition(":")[2]


def _names(name: str, fact: Fact) -> bool:
    return _concept(fact) in (*FIGURES[name].concepts, *FIGURES[name].partial_concepts)


def _figure_given(fact: Fact, figures: dict[str, Figure | None]) -> str | None:
    named = (name for name, one in figures.items() if one and one.value == fact.value)
    return next((name for name in named if _names(name, fact)), None)


def _stretch(facts: Sequence[Fact], kind: StatementKind) -> list[Fact]:
    """The unbroken run of balances, or of the year's amounts, with most of the kind's figures."""
    names = [name for name, definition in FIGURES.items() if definition.statement == kind]

    def places(run: list[Fact]) -> list[int]:
        return [n for n, fact in enumerate(run) if any(_names(name, fact) for name in names)]

    is_balance = kind == "balance_sheet"
    grouped = groupby(facts, key=lambda fact: not fact.period_start)
    runs = [list(run) for has_balances, run in grouped if has_balances == is_balance]
    run = max(runs, key=lambda one: len(places(one)), default=[])
    if not (found := places(run)):
        return []
    flows = [n for n, fact in enumerate(run) if _FLOW.search(_concept(fact))]
    if kind == "cash_flow":
        return run[min(flows + found) : max(flows + found) + 1]
    # The next statement may follow in the same run.
    found = [n for n in found if n < min((one for one in flows if one > found[0]), default=n + 1)]
    return run if is_balance else run[found[0] : found[-1] + 1]


def _proofs(
    amounts: list[tuple[float | None, ...]], is_money: list[bool]
) -> tuple[set[tuple[int, int]], set[int]]:
    """Each line and period that a sum proves, and the lines that are totals."""
    rows = [row if used else () for row, used in zip(amounts, is_money, strict=True)]
    last_digit = gcd(*(round(amount or 0) for row in rows for amount in row)) or 1
    readings = [[tuple((one or 0) / last_digit for one in row)] if row else [] for row in rows]
    # A tag has no minus for a cost, so every line must be tried with any signs.
    sums = find_sums(readings, [True] * len(rows))
    proved = {
        (place, period)
        for found in sums
        for place, _, _ in (found.total, *found.terms)
        for period, holds in enumerate(found.holds)
        if holds and rows[place][period] is not None
    }
    return proved, {found.total[0] for found in sums}
