"""A table as its own arithmetic reads it: the layout and the readings that prove the most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from math import nan

from pragsum.figures.model import Measure, Period
from pragsum.figures.tables.columns import Amounts, Columns, Readings, amount_cells
from pragsum.figures.tables.header import Header
from pragsum.figures.tables.layouts import Layout, layouts, with_cells_parted
from pragsum.figures.tables.measures import measures
from pragsum.figures.tables.rows import Row, may_be_note, with_whole_labels
from pragsum.figures.tables.sums import Sum, Vector, find_sums
from pragsum.figures.vocabulary import Vocabulary

_TELLING_DIGITS = 5


@dataclass(eq=False, slots=True)
class Entry:
    """A row in its place among the others. A caption has no amounts."""

    row: Row
    label: str
    measure: Measure
    # The captions that give an amount a share its meaning, the nearest first.
    captions: tuple[Row, ...]
    # As printed, the latest period first. None where the cell can't be read or placed.
    amounts: Amounts = ()
    proved: list[bool] = field(default_factory=list)
    # The entries that add up to this one, and for each period whether its sign is the sum's (1),
    # or the opposite (-1), or the sum fails (0).
    terms: list["Entry"] = field(default_factory=list)
    holds: tuple[int, ...] = ()
    # The entries below that break this one down.
    parts: list["Entry"] = field(default_factory=list)
    # The first total of which this is a term or a part.
    total: "Entry | None" = None

    @property
    def key(self) -> str:
        return self.row.key

    def totals(self) -> Iterator["Entry"]:
        """Its total, that one's, and so on."""
        seen = {self}
        entry = self.total
        while entry and entry not in seen:
            yield entry
            seen.add(entry)
            entry = entry.total


@dataclass(frozen=True)
class Table:
    header: Header
    periods: list[Period]
    columns: Columns
    entries: list[Entry]

    @cached_property
    def money(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.amounts and entry.measure == "money"]

    @property
    def fit(self) -> int:
        """How many more of its amounts are proved than not. Empty cells show nothing."""
        cells = (cell for one in self.money for cell in zip(one.amounts, one.proved, strict=True))
        return sum(1 if is_proved else -1 for amount, is_proved in cells if amount != 0)

    @property
    def proved_share(self) -> float:
        return sum(entry.proved[0] for entry in self.money) / max(1, len(self.money))

    def is_tied_to(self, other: "Table") -> bool:
        """Whether a line has the same amounts in both, as the result and the cash have."""
        return not self._telling_amounts().isdisjoint(other._telling_amounts())

    def _telling_amounts(self) -> set[Amounts]:
        pairs = (tuple(one and abs(one) for one in entry.amounts[:2]) for entry in self.money)
        return {
            pair
            for pair in pairs
            if pair[0] and sum(len(one.as_tuple().digits) for one in pair if one) >= _TELLING_DIGITS
        }

    @property
    def has_notes(self) -> bool:
        numbered = sum(
            len(amount_cells(entry.row)) == self.columns.width + 1 for entry in self.money
        )
        return self.header.says("note") or (numbered > 2 and not self.columns.is_spaced)


def read_table(
    header: Header, rows: Sequence[Row], words: Vocabulary, *, has_shares: bool
) -> Table | None:
    """`has_shares` is for a table that may hold amounts a share, which no sum includes."""
    rows = with_cells_parted(list(with_whole_labels([*header.captions, *rows], words)))
    unmeasured: tuple[Measure, tuple[Row, ...]] = ("money", ())
    kinds = list(measures(rows, words.labels)) if has_shares else [unmeasured] * len(rows)
    like_totals = [not row.key or bool(words.labels["total"].search(row.key)) for row in rows]
    is_summed = [
        measure == "money" and not _is_memo(row, words)
        for row, (measure, _) in zip(rows, kinds, strict=True)
    ]
    tables = []
    for layout in layouts(header, rows, words.decimal_mark):
        entries = [Entry(row, row.label, *kind) for row, kind in zip(rows, kinds, strict=True)]
        _fill(entries, layout, is_summed, like_totals)
        tables.append(Table(header, layout.periods, layout.columns, entries))
    return max(tables, key=lambda table: (table.fit, -table.columns.width), default=None)


def _is_memo(row: Row, words: Vocabulary) -> bool:
    """A line such as "of which pledged" repeats a part of the one above."""
    return bool(words.labels["of_which"].match(row.key)) and not any(
        words.labels[name].search(row.key) for name in ("minority", "attributable")
    )


def _fill(
    entries: list[Entry], layout: Layout, is_summed: list[bool], like_totals: list[bool]
) -> None:
    columns, count = layout.columns, len(layout.periods)
    readings = [columns.readings(entry.row) for entry in entries]
    vectors = [
        {_vector(choice, columns): choice for choice in reading.choices} for reading in readings
    ]
    for entry, reading in zip(entries, readings, strict=True):
        _read_plainly(entry, reading, count)
    choices = [list(each) if used else [] for each, used in zip(vectors, is_summed, strict=True)]
    for found in find_sums(choices, like_totals):
        for place, _, vector in (found.total, *found.terms):
            _prove(entries[place], vectors[place][vector], found)
        _link(entries, found)


def _vector(amounts: Amounts, columns: Columns) -> Vector:
    return tuple(
        nan if amount is None else float(round(amount.scaleb(columns.decimals)))
        for amount in amounts
    )


def _read_plainly(entry: Entry, reading: Readings, count: int) -> None:
    if not (entry.row.has_amounts or (reading.plain and count == 1)):
        return
    entry.amounts = reading.plain or (None,) * count
    entry.proved = [False] * count
    skipped = entry.row.cells[: min(reading.skipped, entry.row.cells_in_label)]
    entry.label = " ".join([entry.label, *(cell for cell in skipped if not may_be_note(cell))])


def _prove(entry: Entry, amounts: tuple[Decimal | None, ...], found: Sum) -> None:
    if not (entry.amounts or any(amounts)):
        # A caption with the number of its note.
        return
    before = entry.proved or [False] * len(amounts)
    # Where the sum fails, it tells nothing of which reading is right.
    kept = entry.amounts or (None,) * len(amounts)
    entry.amounts = tuple(
        amount if holds else old
        for amount, old, holds in zip(amounts, kept, found.holds, strict=True)
    )
    entry.proved = [was or bool(holds) for was, holds in zip(before, found.holds, strict=True)]


def _link(entries: list[Entry], found: Sum) -> None:
    total = entries[found.total[0]]
    terms = [entries[place] for place, _, _ in found.terms if entries[place].amounts]
    if found.is_breakdown:
        total.parts = terms
    else:
        total.terms, total.holds = terms, found.holds
    for term in terms:
        term.total = term.total or total
