"""The sign of a result or a total. Some statements print a loss without one, or have lost it."""

import re
from decimal import Decimal

from pragsum.figures.revenue import revenue
from pragsum.figures.tables.table import Entry, Table
from pragsum.figures.vocabulary import squeeze
from pragsum.text.patterns import Terms

_BRACKETED = re.compile(r"\([^()]*\)")


def signed_result(table: Table, entry: Entry, period: int, labels: Terms) -> Decimal | None:
    """A result with a loss as negative, however it is printed; None where its sign is in doubt."""
    amount = entry.amounts[period]
    if not amount or _has_lost_minus(table, entry, period, labels):
        return None if amount else amount
    direction = _direction(table, entry, period, labels)
    if direction:
        return amount * direction
    said = loss_label(entry.label, labels)
    if said == "loss" and amount > 0:
        # Beside a negative amount, a positive one is a profit that the label forgot.
        if any(other and other < 0 for other in entry.amounts):
            return amount if period else None
        return -amount
    # "Loss (profit)" should mean that brackets mark a profit, and often doesn't.
    return None if said == "loss_first" and not _has_negative_costs(entry, period) else amount


def signed_total(_: Table, entry: Entry, period: int, __: Terms) -> Decimal | None:
    """As printed, unless it is positive and its terms make it negative."""
    amount = entry.amounts[period]
    if not (amount and amount > 0 and entry.terms and entry.holds[period] < 0):
        return amount
    # Where the sum chose the terms' signs, it may as well have chosen the opposite ones.
    is_negative = sum(term.amounts[period] or 0 for term in entry.terms) < 0
    return None if is_negative or len(entry.terms) == 2 else amount


def signed_flow(table: Table, entry: Entry, period: int, labels: Terms) -> Decimal | None:
    """Every cash flow statement has outflows, so one with no minus at all has lost them."""
    has_signs = any((amount or 0) < 0 for line in table.money for amount in line.amounts)
    return signed_total(table, entry, period, labels) if has_signs else None


def loss_label(label: str, labels: Terms) -> str | None:
    """Gives "loss" for a label of a loss alone, "loss_first" if a profit follows in brackets."""
    outside, key = squeeze(_BRACKETED.sub("", label)), squeeze(label)
    if labels["profit"].search(outside) or not labels["loss"].search(key):
        return None
    if not labels["profit"].search(key):
        return "loss"
    return "loss_first" if labels["loss"].search(outside) else None


def _has_negative_costs(entry: Entry, period: int) -> bool:
    amounts = []
    while entry.terms:
        amounts += [term.amounts[period] or 0 for term in entry.terms]
        entry = entry.terms[0]
    return 2 * sum(amount < 0 for amount in amounts) > len(amounts)


def _direction(table: Table, entry: Entry, period: int, labels: Terms) -> int:
    """1 where the sums add revenue to the amount, -1 where they take it away, 0 if unknown."""
    sales = revenue(table, labels)
    direction = 1
    while entry not in sales:
        if not entry.terms:
            return 0
        direction *= entry.holds[period]
        entry = entry.terms[0]
    return direction if (entry.amounts[period] or 0) > 0 else 0


def _has_lost_minus(table: Table, entry: Entry, period: int, labels: Terms) -> bool:
    """Whether this result, or one above it, is positive where the sums make it a loss."""
    return any(
        (above.amounts[period] or 0) > 0
        and above.terms
        and labels["profit"].search(above.key)
        and not labels["loss"].search(squeeze(_BRACKETED.sub("", above.label)))
        and _direction(table, above, period, labels) < 0
        for above in table.money
        if above.row.offset <= entry.row.offset
    )
