"""The lines of a balance sheet that give cash, debt, total assets and equity."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import Literal

from pragsum.figures.tables.table import Entry, Table
from pragsum.text.patterns import Terms

Side = Literal["assets", "liabilities", "equity"]


def _sides(table: Table, labels: Terms) -> Iterator[tuple[Entry, Side, str]]:
    """Each line with its side, and the caption straight above its group of lines."""
    side: Side = "assets"
    caption = ""
    assets = total_assets(table, labels)
    for entry in table.entries:
        leads = entry.parts and not entry.terms
        if leads or not entry.amounts or labels["creditors"].match(entry.key):
            side = _side_named(entry.key, labels) or side
        if not entry.amounts:
            caption = entry.key
            continue
        yield entry, "liabilities" if _is_owed(entry, side, labels) else side, caption
        if entry.terms:
            caption = ""
        # Where totals come first, the assets only start here.
        ends_assets = entry in assets and not leads
        if ends_assets or (side == "equity" and _is_equity(entry, labels)):
            side = "liabilities"


def _is_owed(entry: Entry, side: Side, labels: Terms) -> bool:
    """A liability whose caption was lost: its total says so, or it is debt with a minus."""
    if entry.total and labels["liabilities_side"].fullmatch(entry.total.key):
        return side != "equity"
    is_negative = (entry.amounts[0] or entry.amounts[-1] or 0) < 0
    return side == "assets" and is_negative and _is_debt(entry, "", labels)


def _side_named(key: str, labels: Terms) -> Side | None:
    sides: tuple[Side, ...] = ("liabilities", "equity", "assets")
    return next((side for side in sides if labels[f"{side}_side"].fullmatch(key)), None)


def _is_equity(entry: Entry, labels: Terms) -> bool:
    return any(labels[name].fullmatch(entry.key) for name in ("equity", "owners_equity"))


def _outermost(entries: list[Entry]) -> list[Entry]:
    """Without those that another of them already includes."""
    return [one for one in entries if not any(total in entries for total in one.totals())]


def cash(table: Table, labels: Terms) -> list[Entry]:
    lines = [(entry, above) for entry, side, above in _sides(table, labels) if side == "assets"]
    named = [
        entry
        for entry, caption in lines
        if labels["cash"].fullmatch(entry.key)
        or (labels["cash"].fullmatch(caption) and labels["bare_total"].fullmatch(entry.key))
    ]
    named = _outermost(named)
    first = [entry for entry in named if any(entry.amounts)][:1] or named[:1]
    is_part = any(
        above in first and not above.terms and labels["bank_deposits"].search(below.key)
        for above, below in pairwise(table.money)
    )
    return [] if is_part else first


def debt(table: Table, labels: Terms) -> list[Entry]:
    """Every line of borrowings. None of them, where some may hide in a line of creditors."""
    lines = [
        (entry, above) for entry, side, above in _sides(table, labels) if side == "liabilities"
    ]
    lines = [(entry, above) for entry, above in lines if not labels["of_which"].match(entry.key)]
    named = [entry for entry, caption in lines if _is_debt(entry, caption, labels)]
    if not named:
        named = [entry for entry, _ in lines if labels["financial_debt"].fullmatch(entry.key)]
    leases = [
        entry for entry, _ in lines if labels["leases"].search(entry.key) and entry not in named
    ]
    named = _outermost([one for one in named if not set(leases) & {*one.terms, *one.parts}])
    is_hidden = any(
        labels["creditors"].match(entry.key) and labels["falling_due"].search(entry.key)
        for entry, _ in lines
        if not (entry.terms or entry.parts) and any(entry.amounts)
    )
    return [] if is_hidden else named


def _is_debt(entry: Entry, caption: str, labels: Terms) -> bool:
    key = entry.key
    if labels["term_only"].fullmatch(key) and not (entry.terms and len(entry.terms) > 3):
        key = caption
    key = labels["debt_aside"].sub("", key)
    return bool(labels["debt"].search(key)) and not labels["not_debt"].search(key)


def has_no_debt(table: Table, labels: Terms) -> bool:
    """Whether the liabilities are all proved, and none of them could hold borrowings."""
    lines = [entry for entry, side, _ in _sides(table, labels) if side == "liabilities"]
    return bool(lines) and all(
        entry.proved[0] and (entry.terms or not labels["may_hold_debt"].search(entry.key))
        for entry in lines
        if entry.amounts[0] != 0
    )


def total_assets(table: Table, labels: Terms) -> list[Entry]:
    """By its label, or as the total above all liabilities that the last total repeats."""
    if named := [entry for entry in table.money if labels["total_assets"].fullmatch(entry.key)]:
        return named[:1]
    totals = [entry for entry in table.money if entry.terms]
    above = list(takewhile(lambda one: not labels["any_liabilities"].search(one.key), table.money))
    return [
        entry
        for entry in above
        if len(above) < len(table.money)
        and entry in totals[:-1]
        and entry.amounts == totals[-1].amounts
        and labels["bare_total"].fullmatch(entry.key)
    ][:1]


def equity(table: Table, labels: Terms) -> list[Entry]:
    """With minority interests, where a total includes them."""
    lines = list(_sides(table, labels))
    named = [
        entry
        for entry, side, _ in lines
        if _is_equity(entry, labels)
        and (entry.terms or entry.parts or not _is_capital(entry, labels))
    ]
    for entry in named[:]:
        total = entry.total
        others = [term for term in total.terms if term is not entry] if total else []
        if total and others and all(labels["minority_interest"].search(one.key) for one in others):
            named.append(total)
    whole = [entry for entry in named if labels["equity"].fullmatch(entry.key)]
    net = [entry for entry in table.money if labels["net_assets"].fullmatch(entry.key)]
    bare = [
        entry
        for entry, side, _ in lines
        if side == "equity"
        and labels["bare_total"].fullmatch(entry.key)
        and any(labels["any_equity"].search(term.key) for term in entry.terms)
    ]
    return _outermost(whole)[-1:] or net[-1:] or _outermost(named)[-1:] or bare[:1]


def _is_capital(entry: Entry, labels: Terms) -> bool:
    """A line called just "Equity" that is no total may be the share capital."""
    return bool(entry.total and labels["equity"].fullmatch(entry.total.key) and len(entry.key) < 8)
