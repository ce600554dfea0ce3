"""The lines of a cash flow statement that give operating cash flow and capital expenditure."""

from decimal import Decimal
from itertools import takewhile

from pragsum.figures.tables.table import Entry, Table
from pragsum.text.patterns import Terms


def operating_cash_flow(table: Table, labels: Terms) -> list[Entry]:
    """The last total of the operating section, which follows interest and tax."""
    section = takewhile(lambda entry: not _ends_operations(entry, labels), table.entries)
    entries = [entry for entry in section if entry.amounts]
    named = [entry for entry in entries if labels["operating_cash_flow"].fullmatch(entry.key)]
    parts = [
        entry
        for entry in entries
        if labels["operating_cash_flow"].fullmatch(labels["continuing"].sub("", entry.key))
    ]
    last = entries[-1] if entries else None
    closes = last and last.terms and labels["operating_total"].fullmatch(last.key)
    if last and closes and all(last in entry.totals() for entry in parts[-1:]):
        return [last]
    return (named or parts)[-1:]


def _ends_operations(entry: Entry, labels: Terms) -> bool:
    is_named = labels["investing"].search(entry.key) or labels["financing"].search(entry.key)
    return (
        bool(is_named)
        and not labels["operating"].search(entry.key)
        and (not entry.amounts or bool(entry.terms or entry.parts))
        and not labels["adjustment"].search(entry.key)
    )


def capex(table: Table, labels: Terms) -> list[Entry]:
    """Each line that pays for property, plant and equipment."""
    operating = operating_cash_flow(table, labels)
    start = operating[0].row.offset if operating else -1
    entries = [entry for entry in table.entries if entry.row.offset > start]
    named = []
    caption = ""
    for entry in takewhile(lambda one: not _ends_flows(one, labels), entries):
        # The caption may name the payment and the line the assets, or the other way round.
        is_bare = any(labels[name].fullmatch(entry.key) for name in ("fixed_assets", "payment"))
        if entry.amounts and _is_capex(
            caption + entry.key if is_bare else entry.key, entry, labels
        ):
            named.append(entry)
        # A line of all payments or of all receipts may head its parts.
        heads_parts = any(labels[name].search(entry.key) for name in ("payment", "not_capex"))
        if not entry.amounts or (heads_parts and not is_bare):
            caption = entry.key
    return [one for one in named if not any(inner in named for inner in (*one.terms, *one.parts))]


def has_no_capex(table: Table, labels: Terms) -> bool:
    """Whether each flow below operations is proved, and known to be something else."""
    if not (operating := operating_cash_flow(table, labels)):
        return False
    below = table.money[table.money.index(operating[0]) + 1 :]
    flows = list(takewhile(lambda one: not _ends_flows(one, labels), below))
    # Outflows may be printed without a sign, so every line counts.
    lines = [one for one in flows if one.amounts[0] != 0 and not (one.terms or one.parts)]
    return 0 < len(flows) < len(below) and all(
        entry.proved[0]
        and labels["other_flow"].search(entry.key)
        and not labels["fixed_assets"].search(labels["capex_aside"].sub("", entry.key))
        for entry in lines
    )


def _ends_flows(entry: Entry, labels: Terms) -> bool:
    """What follows, such as purchases not yet paid for, is no cash flow."""
    return bool(labels["closing_cash"].search(entry.key) or labels["supplement"].search(entry.key))


def _is_capex(key: str, entry: Entry, labels: Terms) -> bool:
    if labels["capex"].fullmatch(key):
        return True
    is_paid = labels["payment"].search(key) or (entry.amounts[0] or 0) < 0
    key = labels["capex_aside"].sub("", key)
    names_asset = labels["fixed_assets"].search(key)
    return bool(is_paid and names_asset) and not labels["not_capex"].search(key)


def dividends_paid(table: Table, labels: Terms) -> Decimal:
    """To the company's own shareholders, in the statement's unit."""
    paid = (
        abs(entry.amounts[0])
        for entry in table.money
        if entry.amounts[0]
        and labels["dividends_paid"].search(entry.key)
        and not labels["minority"].search(entry.key)
    )
    return sum(paid, Decimal())
