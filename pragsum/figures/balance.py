"""The lines of a balance sheet that give cash, total assets and equity."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from pragsum.figures.tables.table import Entry, Table
from pragsum.figures.vocabulary import squeeze
from pragsum.text.patterns import Terms

Side = Literal["assets", "liabilities", "equity"]
_DASH = re.compile(r"(?:^| )[-–—] ")


class SidedLine(NamedTuple):
    entry: Entry
    side: Side
    # The caption straight above its group of lines.
    caption: Entry | None
    # With the start of the label above, where it is "– other" under "Borrowings – secured".
    key: str

    def meaning(self, bare: re.Pattern[str]) -> str:
        """Its caption's key where its own is bare, unless it also adds up lines above that."""
        caption, entry = self.caption, self.entry
        if not caption or not bare.fullmatch(self.key):
            return self.key
        is_inside = all(term.row.offset > caption.row.offset for term in entry.terms)
        return caption.key if is_inside else self.key


def sided_lines(table: Table, labels: Terms) -> Iterator[SidedLine]:
    side: Side = "assets"
    caption, stem = None, ""
    assets = total_assets(table, labels)
    for entry in table.entries:
        leads = entry.parts and not entry.terms
        if leads or not entry.amounts or labels["creditors"].match(entry.key):
            side = _side_named(entry.key, labels) or side
        start, *rest = _DASH.split(entry.label, maxsplit=1)
        stem = (squeeze(start) or stem) if rest else ""
        if not entry.amounts:
            caption, stem = entry, ""
            continue
        key = entry.key if start else stem + entry.key
        yield SidedLine(
            entry, "liabilities" if _is_owed(entry, side, labels) else side, caption, key
        )
        if entry.terms:
            caption = None
        # Where totals come first, the assets only start here.
        ends_assets = entry in assets and not leads
        if ends_assets or (side == "equity" and _is_equity(entry, labels)):
            side = "liabilities"


def names_debt(key: str, labels: Terms) -> bool:
    key = labels["debt_aside"].sub("", key)
    return bool(labels["debt"].search(key)) and not labels["not_debt"].search(key)


def _is_owed(entry: Entry, side: Side, labels: Terms) -> bool:
    """A liability whose caption was lost: its total says so, or it is debt with a minus."""
    if entry.total and labels["liabilities_side"].fullmatch(entry.total.key):
        return side != "equity"
    is_negative = (entry.amounts[0] or entry.amounts[-1] or 0) < 0
    return side == "assets" and is_negative and names_debt(entry.key, labels)


def _side_named(key: str, labels: Terms) -> Side | None:
    sides: tuple[Side, ...] = ("liabilities", "equity", "assets")
    return next((side for side in sides if labels[f"{side}_side"].fullmatch(key)), None)


def _is_equity(entry: Entry, labels: Terms) -> bool:
    return any(labels[name].fullmatch(entry.key) for name in ("equity", "owners_equity"))


def outermost(entries: list[Entry]) -> list[Entry]:
    """Without those that another of them already includes."""
    return [one for one in entries if not any(total in entries for total in one.totals())]


def cash(table: Table, labels: Terms) -> list[Entry]:
    """The line of cash and its equivalents, or the lines into which that is parted."""
    lines = [line for line in sided_lines(table, labels) if line.side == "assets"]
    keys = {line.entry: line.meaning(labels["bare_total"]) for line in lines}
    named = outermost([entry for entry, key in keys.items() if labels["cash"].fullmatch(key)])
    named = [entry for entry in named if entry.amounts[0] != 0] or named[:1]
    if whole := [entry for entry in named if labels["whole_cash"].search(keys[entry])]:
        # A smaller line of the same name is cash that is not free within a year.
        named = [max(whole, key=lambda entry: entry.amounts[0] or 0)]
    named = [entry for entry in named if entry.total is named[0].total]
    is_part = any(
        above in named and not above.terms and labels["bank_deposits"].search(below.key)
        for above, below in pairwise(table.money)
    )
    return [] if is_part else named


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
    lines = list(sided_lines(table, labels))
    named = [
        entry
        for entry, side, *_ in lines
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
        for entry, side, *_ in lines
        if side == "equity"
        and labels["bare_total"].fullmatch(entry.key)
        and any(labels["any_equity"].search(term.key) for term in entry.terms)
    ]
    return outermost(whole)[-1:] or net[-1:] or outermost(named)[-1:] or bare[:1]


def _is_capital(entry: Entry, labels: Terms) -> bool:
    """A line called just "Equity" that is no total may be the share capital."""
    return bool(entry.total and labels["equity"].fullmatch(entry.total.key) and len(entry.key) < 8)
