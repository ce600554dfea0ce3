"""The lines of an income statement that give each result."""

from itertools import pairwise, takewhile

from pragsum.figures.tables.table import Entry, Table
from pragsum.text.patterns import Terms


def operating_profit(table: Table, labels: Terms) -> list[Entry]:
    above = list(takewhile(lambda entry: not is_pretax(entry, labels), table.money))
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
    named = [entry for entry in _down_to_shares(table, labels) if is_pretax(entry, labels)]
    after = _after_tax(table, labels)
    if after and after.terms[0] in named:
        return after.terms[:1]
    if not named and after and after.terms[0].terms and not after.terms[0].key:
        return after.terms[:1]
    return named[:1]


def is_pretax(entry: Entry, labels: Terms) -> bool:
    return bool(labels["pretax_profit"].search(entry.key)) and not any(
        labels[name].search(entry.key) for name in ("not_pretax", "discontinued")
    )


def _after_tax(table: Table, labels: Terms) -> Entry | None:
    """The first total that takes the tax from a result, whatever its label."""
    for entry in _down_to_shares(table, labels):
        first, *others = entry.terms or [entry]
        is_result = first.terms or is_pretax(first, labels)
        taxes = [term for term in others if labels["tax"].search(term.key)]
        takes_tax = (
            is_result and taxes and all(one in taxes or not any(one.amounts) for one in others)
        )
        if takes_tax and not (is_pretax(entry, labels) or labels["adjusted"].search(entry.key)):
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
