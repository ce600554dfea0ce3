"""The lines of an income statement that give revenue and each result."""

import re
from decimal import Decimal
from itertools import pairwise, takewhile

from pragsum.figures.tables.table import Entry, Table
from pragsum.figures.vocabulary import squeeze
from pragsum.text.patterns import Terms

_BRACKETED = re.compile(r"\([^()]*\)")


def revenue(table: Table, labels: Terms) -> list[Entry]:
    entries = _above_costs(table, labels)
    named = [entry for entry in entries if _is_revenue(entry, entries, labels)]
    # A total of revenue and other income is more than revenue.
    named = [entry for entry in named if not _adds_other_income(entry, named, labels)]
    whole = [one for one in named if not any(total in named for total in one.totals())]
    # One kind of revenue may break down a line whose label is not known.
    whole = [one for one in whole if not (one.total and one in one.total.parts)]
    stated = [one for one in whole if labels["total_revenue"].fullmatch(one.key)]
    if stated or len({entry.amounts for entry in whole}) == 1:
        return (stated or whole)[-1:]
    return [] if named else _lone_revenue(table, entries, labels)


def _above_costs(table: Table, labels: Terms) -> list[Entry]:
    first = table.entries.index(table.money[0])
    rest = takewhile(
        lambda entry: not (labels["costs"].search(entry.key) or _is_pretax(entry, labels)),
        table.entries[first:],
    )
    return [*table.entries[:first], *rest]


def _is_revenue(entry: Entry, entries: list[Entry], labels: Terms) -> bool:
    """By its label, or as the bare total of the lines under the caption "Revenue"."""
    if not entry.amounts or entry.measure != "money":
        return False
    if not labels["bare_total"].fullmatch(entry.key):
        return _names_revenue(entry, labels)
    if any((term.amounts[0] or 0) < 0 for term in entry.terms):
        return False
    above = entries[: entries.index(entry)]
    return len(entry.terms) > 1 and any(
        ((one in entry.terms or not one.amounts) and _names_revenue(one, labels))
        or (one in entry.terms and _is_kind_of_revenue(one, labels))
        for one in above
    )


def _names_revenue(entry: Entry, labels: Terms) -> bool:
    return any(labels[name].fullmatch(entry.key) for name in ("revenue", "total_revenue"))


def _adds_other_income(entry: Entry, named: list[Entry], labels: Terms) -> bool:
    others = [term for term in entry.terms if term not in named]
    return 0 < len(others) < len(entry.terms) and all(
        labels["other_income"].search(term.key) for term in others
    )


def _is_kind_of_revenue(entry: Entry, labels: Terms) -> bool:
    return bool(labels["some_revenue"].search(entry.key)) and not (
        labels["not_revenue"].search(entry.key) or labels["adjusted"].search(entry.key)
    )


def _lone_revenue(table: Table, entries: list[Entry], labels: Terms) -> list[Entry]:
    """The top line, where gross profit starts from it, or where only other income follows it."""
    top, *others = [entry for entry in entries if entry.amounts] or table.money[:1]
    gross = next((one for one in table.money if labels["gross_profit"].search(one.key)), None)
    if gross and len(gross.terms) == 2 and not labels["not_revenue"].search(gross.terms[0].key):
        return gross.terms[:1]
    is_named = _is_kind_of_revenue(top, labels) or (
        any(_names_revenue(caption, labels) for caption in entries if not caption.amounts)
        and not labels["not_revenue"].search(top.key)
    )
    rest = takewhile(lambda one: not (one.terms or (one.amounts[0] or 0) < 0), others)
    return [top] if is_named and all(labels["other_income"].search(one.key) for one in rest) else []


def operating_profit(table: Table, labels: Terms) -> list[Entry]:
    above = list(takewhile(lambda entry: not _is_pretax(entry, labels), table.money))
    named = [
        entry
        for place, entry in enumerate(above)
        if labels["operating_profit"].fullmatch(entry.key or _caption_over_terms(table, entry))
        and not _precedes_running_costs(above[place + 1 :], labels)
    ]
    return ([entry for entry in named if entry.terms] or named)[-1:]


def _caption_over_terms(table: Table, total: Entry) -> str:
    place = table.entries.index(total.terms[0]) if total.terms else 0
    return table.entries[place - 1].key if place and not table.entries[place - 1].amounts else ""


def _precedes_running_costs(below: list[Entry], labels: Terms) -> bool:
    """A bank's "Operating income" is what it earns before its costs."""
    for entry in below:
        if labels["running_costs"].search(entry.key):
            return True
        if entry.terms:
            break
    return False


def pretax_profit(table: Table, labels: Terms) -> list[Entry]:
    """The result from which the tax is taken."""
    named = [entry for entry in _down_to_shares(table, labels) if _is_pretax(entry, labels)]
    after = _after_tax(table, labels)
    if after and after.terms[0] in named:
        return after.terms[:1]
    if not named and after and after.terms[0].terms and not after.terms[0].key:
        return after.terms[:1]
    return named[:1]


def _is_pretax(entry: Entry, labels: Terms) -> bool:
    return bool(labels["pretax_profit"].search(entry.key)) and not any(
        labels[name].search(entry.key) for name in ("not_pretax", "discontinued")
    )


def _after_tax(table: Table, labels: Terms) -> Entry | None:
    """The first total that takes the tax from a result, whatever its label."""
    for entry in _down_to_shares(table, labels):
        first, *others = entry.terms or [entry]
        is_result = first.terms or _is_pretax(first, labels)
        taxes = [term for term in others if labels["tax"].search(term.key)]
        takes_tax = (
            is_result and taxes and all(one in taxes or not any(one.amounts) for one in others)
        )
        if takes_tax and not (_is_pretax(entry, labels) or labels["adjusted"].search(entry.key)):
            return entry
    return None


def _down_to_shares(table: Table, labels: Terms) -> list[Entry]:
    """The lines of money above other comprehensive income and the amounts a share."""
    first = table.entries.index(table.money[0])
    entries = takewhile(
        lambda entry: (
            entry.measure == "money" and not labels["other_comprehensive"].match(entry.key)
        ),
        table.entries[first:],
    )
    return [entry for entry in entries if entry.amounts]


def net_profit(table: Table, labels: Terms) -> list[Entry]:
    """The result of all operations; where the statement gives no such total, the owners' share."""
    entries = _down_to_shares(table, labels)
    pretax = pretax_profit(table, labels)
    entries = entries[entries.index(pretax[0]) + 1 if pretax else 1 :]
    if stopped := [one for one in discontinued(table, labels) if one in entries]:
        entries = [
            entry
            for entry in entries[entries.index(stopped[0]) + 1 :]
            if entry not in stopped
            and (labels["both"].search(entry.key) or not labels["continuing"].search(entry.key))
        ]
    whole = [entry for entry in entries if _is_whole_result(entry, labels)]
    owners = [entry for entry in entries if is_owners_share(entry, labels)]
    summed = stopped[0].totals() if stopped else [_after_tax(table, labels)]
    unnamed = [one for one in summed if one and one in entries and _may_be_result(one, labels)]
    found = (
        whole
        or [one for one in unnamed if not owners or one.amounts == owners[0].amounts]
        or owners
    )
    return [_last_result(found[0], whole, labels)] if found else []


def _may_be_result(entry: Entry, labels: Terms) -> bool:
    return not any(labels[name].search(entry.key) for name in ("adjusted", "minority", "tax_line"))


def _last_result(entry: Entry, whole: list[Entry], labels: Terms) -> Entry:
    """Other taxes or associates may come between the result after tax and the year's."""
    for total in entry.totals():
        others = (term for term in total.terms if term is not entry)
        is_shared_out = any(
            labels[name].search(term.key)
            for term in others
            for name in ("minority", "not_earnings")
        )
        if total not in whole or is_shared_out:
            break
        entry = total if total.amounts != entry.amounts else entry
    return entry


def _is_whole_result(entry: Entry, labels: Terms) -> bool:
    keys = (entry.key, labels["continuing"].sub("", entry.key))
    return any(map(labels["net_profit"].fullmatch, keys))


def is_owners_share(entry: Entry, labels: Terms) -> bool:
    return bool(labels["attributable"].fullmatch(entry.key)) and not any(
        labels[name].search(entry.key) for name in ("minority", "adjusted", "discontinued")
    )


def discontinued(table: Table, labels: Terms) -> list[Entry]:
    """The lines below the result before tax that give an amount for discontinued operations."""
    entries = _down_to_shares(table, labels)
    pretax = pretax_profit(table, labels)
    start = pretax[0].row.offset if pretax else -1
    return [
        entry
        for above, entry in pairwise(table.entries)
        if entry in entries
        and entry.row.offset > start
        and any(entry.amounts)
        and labels["discontinued"].search(
            key := entry.key if above.amounts else above.key + entry.key
        )
        and not labels["both"].search(key)
        and not labels["adjusted"].search(entry.key)
    ]


def includes_minorities(table: Table, result: Entry, labels: Terms) -> bool | None:
    """None where the statement shows no minority interests."""
    shown = [
        entry
        for entry in table.money
        if entry is not result
        and labels["minority_interest"].search(entry.key)
        and any(entry.amounts)
    ]
    if not shown:
        return None
    return (
        not is_owners_share(result, labels)
        and shown[-1].row.offset > result.row.offset
        and not any(entry in result.terms for entry in shown)
    )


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


def loss_label(label: str, labels: Terms) -> str | None:
    """ "loss" where a label names only a loss, "loss_first" where a profit follows in brackets."""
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
