"""The line of an income statement that gives revenue."""

from itertools import takewhile

from pragsum.figures.results import is_pretax
from pragsum.figures.tables.table import Entry, Table
from pragsum.text.patterns import Terms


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
        lambda entry: not (labels["costs"].search(entry.key) or is_pretax(entry, labels)),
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
