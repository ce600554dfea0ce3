"""Which of a row's cells are this year's and last year's statutory amounts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import combinations, pairwise, takewhile

from pragsum.figures.cells import DASHES, agree, amount, decimal_mark_of, is_note, regroupings
from pragsum.figures.rows import Row, is_data
from pragsum.figures.search import Report
from pragsum.figures.vocabulary import Vocabulary
from pragsum.figures.years import Years, column_years
from pragsum.text.patterns import Terms

_SPACED_THOUSANDS = re.compile(r"\d \d{3}(?!\d)")
_MARKED_THOUSANDS = re.compile(r"\d[.,'’]\d{3}(?!\d)")
_MOST_CELLS = 14
_ROWS_TRIED = 10
Pair = tuple[Decimal, Decimal]


@dataclass(frozen=True, slots=True)
class Columns:
    periods: int
    latest_year: int
    latest_first: bool
    # The number of amounts in a full row.
    width: int
    decimal_mark: str
    has_notes: bool
    has_change: bool
    spaces_group_digits: bool
    # Where the group's columns stand beside the parent's: 0 for on the left, 1 for on the right.
    group_side: int | None
    _pairs: dict[tuple[str, ...], Pair | None] = field(default_factory=dict, compare=False)

    def pair(self, row: Row) -> Pair | None:
        """This year's amount and last year's, where the row can be read in one way only."""
        if row.cells not in self._pairs:
            readings = set(self._readings(row.cells))
            values = readings.pop()[:: 1 if self.latest_first else -1] if len(readings) == 1 else ()
            self._pairs[row.cells] = (values[0], values[1]) if values else None
        return self._pairs[row.cells]

    def _readings(self, cells: tuple[str, ...]) -> Iterator[tuple[Decimal, ...]]:
        cells = tuple(cell for cell in cells if "%" not in cell)
        if not self.periods <= len(cells) <= _MOST_CELLS:
            return
        for candidate in self._without_notes(cells):
            values = [amount(cell, self.decimal_mark) for cell in candidate]
            if None not in values:
                yield from self._by_period([value for value in values if value is not None])

    def _without_notes(self, cells: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        starts = [0, 1] if self.has_notes and is_note(cells[0]) else [0]
        # Two notes, or a dash that ends the label and then a note.
        has_two = (
            not self.spaces_group_digits and cells[0].isdigit() and len(cells) == self.width + 2
        )
        has_dash = cells[0] in DASHES and len(cells) == self.periods + 2
        if self.has_notes and (has_two or has_dash) and is_note(cells[1]):
            starts.append(2)
        for start in starts:
            if self.spaces_group_digits:
                width = self.periods * (1 if self.group_side is None else 2)
                yield from filter(_is_balanced, regroupings(cells[start:], width))
            else:
                yield cells[start:]

    def _by_period(self, values: list[Decimal]) -> Iterator[tuple[Decimal, ...]]:
        count = self.periods
        if len(values) == count:
            yield tuple(values)
        elif self.group_side is not None:
            if len(values) == 2 * count:
                yield tuple(values[self.group_side * count :][:count])
        elif self.has_change:
            if len(values) > count and all(
                _is_change(change, values[0], values[1]) or _is_change(change, values[1], values[0])
                for change in values[count:]
            ):
                yield tuple(values[:count])
        elif len(values) > count and self.width > count:
            for cuts in combinations(range(1, len(values)), count - 1):
                totals = [_total(values[a:b]) for a, b in pairwise((0, *cuts, len(values)))]
                if None not in totals:
                    yield tuple(total for total in totals if total is not None)


def read_columns(header: Sequence[Row], body: Sequence[Row], report: Report) -> Columns | None:
    """The reading of the header that the most rows fit, if that is half of them or more."""
    words = report.words
    rows = [row for row in body if is_data(row)][:_ROWS_TRIED]
    if len(rows) < 3 or any(words.statement["interim"].search(row.key) for row in header):
        return None
    readings = [
        (sum(columns.pair(row) is not None for row in rows), len(years), columns)
        for years in dict.fromkeys(column_years(header, report))
        if (columns := _columns(years, header, rows, words))
    ]
    fit, _, columns = max(readings, key=lambda reading: reading[:2], default=(0, 0, None))
    return columns if 2 * fit >= len(rows) else None


def _columns(
    years: Years, header: Sequence[Row], rows: Sequence[Row], words: Vocabulary
) -> Columns | None:
    terms = words.statement
    heading = "".join(row.key for row in header)
    has_parts = terms["partial"].search(heading)
    periods = len(set(years))
    if periods < 2:
        return None
    group_side = _group_side(header, years, terms)
    has_change = bool(terms["change"].search(heading)) or any(
        mark in row.text for row in header for mark in "%Δ∆±"
    )
    lengths = Counter(len(row.cells) for row in rows)
    width = max((length for length, count in lengths.items() if count > 1), default=0)
    # The heading of the notes may be lost; a third column of small amounts is told by being full.
    has_notes = bool(terms["note"].search(heading)) or (
        not has_change and (width != periods + 1 or lengths[periods] > 1)
    )
    wide = [row for row in rows if len(row.cells) == width]
    if has_notes and width > periods and all(is_note(row.cells[0]) for row in wide):
        width -= 1
    if group_side is not None:
        years = years[: len(years) // 2]
    elif 3 == width == len(years) > periods and not has_parts:
        # Two years of 52 or 53 weeks can end in one calendar year.
        periods = width
    if (
        list(years) not in (sorted(years), sorted(years, reverse=True))
        or max(years) - min(years) > 5
    ):
        return None
    cells = " ".join(cell for row in rows for cell in row.cells)
    return Columns(
        periods=periods,
        latest_year=max(years),
        latest_first=years[0] > years[-1],
        width=width,
        decimal_mark=decimal_mark_of((row.cells[-1] for row in rows), words.decimal_mark),
        has_notes=has_notes,
        has_change=has_change,
        spaces_group_digits=not (has_parts or _MARKED_THOUSANDS.search(cells))
        and max(lengths) > periods * (1 if group_side is None else 2) + 1
        and len(_SPACED_THOUSANDS.findall(cells)) > len(rows),
        group_side=group_side,
    )


def _group_side(header: Sequence[Row], years: Years, terms: Terms) -> int | None:
    half = len(years) // 2
    if len(set(years)) != half or years[:half] != years[half:]:
        return None
    # A title may say "consolidated" too, so a line that heads both sides is the surest.
    lines = [terms["title"].split(row.key)[-1] for row in reversed(header)]
    untitled = takewhile(lambda row: not terms["title"].search(row.key), reversed(header))
    for line in (*lines, "".join(reversed([row.key for row in untitled]))):
        if parent := terms["parent"].search(line):
            # The word for the parent may hold the word for the group.
            if terms["group"].search(line, 0, parent.start()):
                return 0
            if terms["group"].search(terms["parent"].sub("", line[parent.start() :])):
                return 1
    return None


def _total(values: list[Decimal]) -> Decimal | None:
    """A year's amount, where its columns are parts and their total, or just the one."""
    if len(values) < 3:
        return values[0] if values[0] == values[-1] else None
    if agree(values[-1], sum(values[:-1], Decimal(0))):
        return values[-1]
    # Or with subtotals among them.
    parts = Decimal(0)
    for place, value in enumerate(values[:-1]):
        is_subtotal = place > 1 and value == parts
        parts += 0 if is_subtotal else value
    if agree(values[-1], parts):
        return values[-1]
    return values[0] if values[0] == sum(values[1:]) else None


def _is_change(change: Decimal, new: Decimal, old: Decimal) -> bool:
    percent = (new - old) / abs(old) * 100 if old else Decimal(0)
    return agree(abs(change), abs(new - old)) or agree(abs(change), abs(percent))


def _is_balanced(cells: tuple[str, ...]) -> bool:
    lengths = [sum(map(str.isdigit, cell)) for cell in cells]
    return max(lengths) - min(lengths) <= 2
