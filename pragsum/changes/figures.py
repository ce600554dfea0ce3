"""The figures that moved most."""

from pragsum.changes.model import Change
from pragsum.changes.report import Report, years_between
from pragsum.figures.definitions import FIGURES
from pragsum.rendering.amounts import written_amount, written_change

_MOST_FIGURES = 5
_LEAST_MOVE = 0.02
# These move together, and would crowd out the rest.
_PROFITS, _MOST_PROFITS = ("operating_profit", "pretax_profit", "net_profit", "eps"), 2
# Revenue is steadier than the rest, so a like move in it says more.
_WEIGHTS = {"revenue": 3.0, "net_profit": 1.25, "pretax_profit": 0.7, "eps": 0.7}
# A figure below this share of the largest one is less than it seems when it doubles.
_SMALL = 0.02
_MISLEADING_IN_FINANCE = ("operating_cash_flow", "capex", "cash", "debt")


def moved_figures(old: Report, new: Report) -> list[Change]:
    moves = [change for name in FIGURES if (change := figure_change(name, old, new))]
    largest = max((abs(change.new_value or 0) for change in moves), default=0)
    ranked = sorted(moves, key=lambda change: -_size(change, largest))
    profits = [change for change in ranked if change.subject in _PROFITS]
    passed_over = _MISLEADING_IN_FINANCE if new.statements.industry else ()
    moved = [
        change
        for change in ranked
        if _size(change, largest) >= _LEAST_MOVE * _WEIGHTS.get(change.subject or "", 1)
        and change not in profits[_MOST_PROFITS:]
        and change.subject not in passed_over
    ]
    # The other moves can't be judged without that of revenue.
    revenue = [change for change in moved[_MOST_FIGURES:] if change.subject == "revenue"]
    return moved[: _MOST_FIGURES - len(revenue)] + revenue


def figure_change(name: str, old: Report, new: Report) -> Change | None:
    """Against the new report's own comparative where it can be, as only that is like for like."""
    now, before = new.statements.figures[name], old.statements.figures[name]
    is_per_share = FIGURES[name].is_per_share
    if now is None:
        return None
    if years_between(old, new) == 1 and now.prior is not None:
        earlier = now.prior
    elif before and before.currency == now.currency and not is_per_share:
        earlier = before.value
    else:
        return None
    amounts = [written_amount(value, now.currency, is_per_share) for value in (now.value, earlier)]
    percent = written_change(now.value, earlier)
    when = f"in {old.year}" if old.year and old.year != new.year else "before"
    remarks = [percent] * (percent != "n/m") + _differing_lengths(name, old, new)
    return Change(
        "figure",
        f"{FIGURES[name].title}: {amounts[0]}, against {amounts[1]} {when}"
        + f" ({'; '.join(remarks)})" * bool(remarks)
        + ".",
        subject=name,
        old_page=before.page if before else None,
        new_page=now.page,
        old_value=earlier,
        new_value=now.value,
        currency=now.currency,
    )


def _differing_lengths(name: str, old: Report, new: Report) -> list[str]:
    weeks, before = new.statements.weeks or 52, old.statements.weeks or 52
    is_flow = FIGURES[name].statement != "balance_sheet"
    return [f"{weeks} weeks against {before}"] if is_flow and weeks != before else []


def _size(change: Change, largest: float) -> float:
    """From 0 to about 2, which is a profit that became as large a loss."""
    before, now, name = change.old_value or 0, change.new_value or 0, change.subject or ""
    floor = 0 if FIGURES[name].is_per_share else _SMALL * largest
    base = max(abs(before), abs(now), floor)
    return _WEIGHTS.get(name, 1) * abs(now - before) / base if base else 0
