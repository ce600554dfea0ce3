"""Earnings a share: their line, their unit, and the count of shares that checks both."""

import re
from decimal import Decimal
from itertools import takewhile

from pragsum.figures.currency import Unit, unit_in
from pragsum.figures.results import discontinued
from pragsum.figures.scale import named_scale
from pragsum.figures.signs import loss_label
from pragsum.figures.tables.columns import decimals_of
from pragsum.figures.tables.report import Report
from pragsum.figures.tables.table import Entry, Table
from pragsum.text.folding import fold
from pragsum.text.numbers import CELL, parse_cell
from pragsum.text.patterns import Terms

# Profit over earnings a share is a count of shares. One outside these bounds shows a unit misread.
FEWEST_SHARES, MOST_SHARES = 2e5, 2e11
_NUMBER = re.compile(r"(?<![\d.,])\d{1,3}(?:[.,]\d{3})+(?:[.,]\d)?|\d+[.,]\d(?!\d)")


def earnings_per_share(table: Table, labels: Terms) -> list[Entry]:
    """Basic earnings from all operations; diluted ones where no others are printed."""
    scoped = [
        (entry, _scope(entry, labels))
        for entry in table.entries
        if entry.measure == "per_share"
        and entry.amounts[:1] not in ((), (None,))
        and _is_statutory(entry, labels)
    ]
    stopped = [entry for entry, scope in scoped if scope == "discontinued"]
    wanted = ["all_operations", None]
    if not any(entry.amounts[0] != 0 for entry in discontinued(table, labels) + stopped):
        wanted.append("continuing")
    ranked = [
        (_is_diluted(entry, labels), wanted.index(scope), place)
        for place, (entry, scope) in enumerate(scoped)
        if scope in wanted
    ]
    return [scoped[min(ranked)[2]][0]] if ranked else []


def declared_dividend(table: Table, labels: Terms) -> list[Entry]:
    return [
        entry
        for entry in table.entries
        if any(entry.amounts)
        and any(
            labels["dividend_per_share"].fullmatch(start + entry.key)
            for start in ("", *(caption.key for caption in entry.captions[:1]))
        )
    ][:1]


def _keys(entry: Entry) -> list[str]:
    """Its own label and its captions, the nearest first. A line above lends only its name."""
    return [entry.key, *(row.key for row in entry.captions if not row.has_amounts)]


def _is_statutory(entry: Entry, labels: Terms) -> bool:
    own = entry.key if labels["earnings"].search(entry.key) else None
    keys = [own] if own else [entry.key, *(row.key for row in entry.captions)]
    is_named = any(map(labels["earnings"].search, keys)) or labels["basic"].search(entry.key)
    others = [
        key for key in _keys(entry) if not (own and labels["basic"].search(key) and key != own)
    ]
    return bool(is_named) and not (
        any(map(labels["not_earnings"].search, keys))
        or any(map(labels["adjusted"].search, [*keys, *others]))
    )


def _scope(entry: Entry, labels: Terms) -> str | None:
    for key in _keys(entry):
        if labels["both"].search(key) or not key:
            return "all_operations"
        for scope in ("discontinued", "continuing", "all_operations"):
            if labels[scope].search(key):
                return scope
    return None


def _is_diluted(entry: Entry, labels: Terms) -> bool:
    for key in _keys(entry):
        if labels["basic"].search(key):
            return False
        if labels["diluted"].search(key):
            return True
    return False


def full_label(entry: Entry, labels: Terms) -> str:
    """Its own label, after the captions that give it meaning."""
    rows = [entry.row, *entry.captions]
    named = next((n for n, row in enumerate(rows) if labels["per_share"].search(row.key)), 0)
    return ": ".join(filter(None, (row.label.strip(" :–—-•") for row in rows[named::-1])))


def signed_earnings(table: Table, entry: Entry, period: int, labels: Terms) -> Decimal | None:
    amount = entry.amounts[period]
    # A note's number, taken for an amount where a cell is empty, lacks the others' decimals.
    if len({decimals_of(one) > 0 for one in entry.amounts if one}) > 1:
        return None
    stopped = discontinued(table, labels)
    if _scope(entry, labels) == "continuing" and any(one.amounts[period] for one in stopped):
        return None
    is_unsigned = all(other is None or other >= 0 for other in entry.amounts)
    if amount and is_unsigned and loss_label(full_label(entry, labels), labels) == "loss":
        return -amount
    return amount


def printed_digits(entry: Entry, period: int = 0) -> str:
    """An amount as it is printed, without sign or unit."""
    wanted = re.sub(r"\D", "", str(entry.amounts[period])).lstrip("0")
    numbers = (match["digits"] or "" for match in map(CELL.fullmatch, entry.row.cells) if match)
    return next((one for one in numbers if re.sub(r"\D", "", one).lstrip("0") == wanted), "")


def unit_of_share(
    report: Report, table: Table, entry: Entry, currency: str, profit: float | None
) -> Unit | None:
    """Pence or pounds: as its cells, label or captions say, or else as the report prints it."""
    words = report.words
    above = reversed(table.entries[: table.entries.index(entry)])
    near = takewhile(lambda one: one.measure == "per_share" or not one.amounts, above)
    texts = [" ".join(entry.row.cells), entry.row.text, *(row.text for row in entry.captions)]
    texts += [one.row.text for one in near if not one.amounts]
    units = [
        unit
        for text in texts
        if (unit := unit_in(text, currency, words)) and (unit.power or not named_scale(text, words))
    ]
    if units:
        return units[0]
    heading = fold(" ".join(row.text for row in table.header.lines))
    if words.units["unscaled_shares"].search(heading):
        return Unit(0, currency)
    if unit := _unit_elsewhere(report, entry, currency):
        return unit
    if (
        profit
        and entry.amounts[0]
        and (power := _power_by_shares(report, profit, entry)) is not None
    ):
        return Unit(power, currency)
    return None if report.holds("hundredths") else Unit(0, currency)


def _unit_elsewhere(report: Report, entry: Entry, currency: str) -> Unit | None:
    """The one unit with which the highlights or the notes print the same amount."""
    digits = printed_digits(entry)
    printed = re.compile(rf"\S*(?<![\d.,]){re.escape(digits)}(?!\d)\)? ?[^\s\d]*")
    mentions = (
        printed.search(report.search.around(at, 6, 18)) for at in report.find_number(digits)
    )
    units = {
        unit_in(mention[0], currency, report.words)
        for mention in mentions
        if mention and not report.words.units["million_suffix"].search(fold(mention[0]))
    } - {None}
    return units.pop() if len(units) == 1 else None


def _power_by_shares(report: Report, profit: float, entry: Entry) -> int | None:
    """The unit at which profit over earnings is a count of shares that the notes print.

    Failing that, the only one at which it is a likely count.
    """
    counts = [
        float(count)
        for offset in report.search.find(report.words.needles["share_count"])
        for number in _NUMBER.findall(report.search.around(offset, 0, 200))
        if (count := parse_cell(number, report.words.decimal_mark))
    ]
    shares = abs(profit / float(entry.amounts[0] or 1))
    powers = {
        power
        for power in (0, -2)
        for count in counts
        if any(0.95 < count * scale * 10**power / shares < 1.05 for scale in (1, 1e3, 1e6))
    }
    powers = powers or {one for one in (0, -2) if FEWEST_SHARES <= shares / 10**one <= MOST_SHARES}
    return powers.pop() if len(powers) == 1 else None
