"""The lines of a balance sheet that give debt.

A sum that lacks a line looks as good as a whole one, so each other liability must be known to be
something else.
"""

from pragsum.figures.balance import SidedLine, names_debt, outermost, sided_lines
from pragsum.figures.tables.table import Entry, Table
from pragsum.text.patterns import Terms

# Unknown lines that come to less than one part in this many of the debt don't put it in doubt.
_NEGLIGIBLE_PART = 200
_SMALL_PART = 5


def debt(table: Table, labels: Terms) -> list[Entry]:
    """Every line of borrowings. None of them, where more may hide in other lines."""
    lines = _liabilities(table, labels)
    named = _borrowings(lines, labels)
    unknown = _size(_unknown(lines, named, labels))
    is_hidden = any(
        labels["creditors"].match(entry.key) and labels["falling_due"].search(entry.key)
        for entry, *_ in lines
        if not (entry.terms or entry.parts) and any(entry.amounts)
    )
    is_partial = is_hidden or _NEGLIGIBLE_PART * unknown > _size(named)
    return [] if is_partial or _has_lost_line(lines, named, labels) else named


def has_no_debt(table: Table, labels: Terms) -> bool:
    """Whether the liabilities are all proved, and none of them could hold borrowings."""
    lines = _liabilities(table, labels)
    owed = [line for line in lines if line.entry.amounts[0] != 0]
    return (
        bool(lines)
        and not (_borrowings(owed, labels) or _unknown(owed, [], labels))
        and all(
            entry.proved[0] and (entry.terms or not _may_hold_debt(entry.key, labels))
            for entry, *_ in owed
        )
    )


def shows_debt(table: Table, labels: Terms) -> bool:
    return bool(_borrowings(_liabilities(table, labels), labels))


def _liabilities(table: Table, labels: Terms) -> list[SidedLine]:
    return [
        line
        for line in sided_lines(table, labels)
        if line.side == "liabilities" and not labels["of_which"].match(line.key)
    ]


def _borrowings(lines: list[SidedLine], labels: Terms) -> list[Entry]:
    named = [line.entry for line in lines if names_debt(line.meaning(labels["term_only"]), labels)]
    if not named:
        named = [line.entry for line in lines if labels["financial_debt"].fullmatch(line.key)]
    leases = {line.entry for line in lines if labels["leases"].search(line.key)} - set(named)
    return outermost([one for one in named if not leases & {*one.terms, *one.parts}])


def _unknown(lines: list[SidedLine], named: list[Entry], labels: Terms) -> list[Entry]:
    """The liabilities that are neither borrowings nor known to be anything else."""
    keys = {line.entry: line.key and line.meaning(labels["term_only"]) for line in lines}
    # What stands under the last total belongs to another table.
    ends = [total.row.offset for entry in named for total in entry.totals() if total.terms]
    sections = {entry.total for entry in named}

    def is_known(entry: Entry) -> bool:
        key = keys[entry]
        if labels["financial_debt"].search(key) and not labels["never_debt"].search(key):
            # Beside a line of borrowings, or where small, these are derivatives and the like.
            return entry.total in sections or _SMALL_PART * _size([entry]) < _size(named)
        return bool(labels["other_liability"].search(key))

    return [
        entry
        for entry in keys
        if not (entry.terms or entry.parts or is_known(entry))
        and entry.row.offset < max(ends, default=entry.row.offset + 1)
        and not {entry, *entry.totals()} & {*named}
        and not (entry.total and entry.total in keys and _is_one_kind(entry.total, labels))
        and (entry.key or entry.proved[0])
        and not (entry.total and entry.total.terms == [entry] and entry.total.parts)
    ]


def _is_one_kind(total: Entry, labels: Terms) -> bool:
    """A total such as that of deposits, which says what its lines are."""
    key = labels["total"].sub("", total.key, count=1)
    is_section = any(labels[name].search(key) for name in ("liabilities_side", "any_equity"))
    return bool(labels["other_liability"].search(key)) and not is_section


def _has_lost_line(lines: list[SidedLine], named: list[Entry], labels: Terms) -> bool:
    """A label of debt with no amounts, in a section that doesn't add up without them."""
    unproved = (line for line in lines if not line.entry.proved[0] and line.entry not in named)
    return any(names_debt(line.caption.key, labels) for line in unproved if line.caption)


def _may_hold_debt(key: str, labels: Terms) -> bool:
    return bool(labels["may_hold_debt"].search(key)) and not labels["never_debt"].search(key)


def _size(entries: list[Entry]) -> float:
    return sum(abs(float(entry.amounts[0] or 0)) for entry in entries)
