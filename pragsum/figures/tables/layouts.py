"""The layouts of columns that a table's header and its full rows allow."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

from pragsum.figures.model import Period
from pragsum.figures.tables.columns import (
    Amounts,
    Columns,
    agree,
    amount_cells,
    decimals_of,
    period_totals,
    read_cell,
)
from pragsum.figures.tables.header import Header
from pragsum.figures.tables.rows import Row, may_be_note
from pragsum.figures.tables.years import Years
from pragsum.text.numbers import decimal_mark_of

_SPACED_THOUSANDS = re.compile(r"\d\t\d{3}(?!\d)")
_MARKED_THOUSANDS = re.compile(r"\d[.,'’]\d{3}(?!\d)")
_SMALL_NUMBER = re.compile(r"[1-9]\d?")
_FEWEST_NOTES = 4
_ROWS_TRIED = 14
_MOST_YEARS = 5


class Layout(NamedTuple):
    columns: Columns
    # The latest first.
    periods: list[Period]


def with_cells_parted(rows: Sequence[Row]) -> list[Row]:
    """Parts "770 673" where marks group the thousands, or where it leaves a row short."""
    counts = [(len(row.cells), row.cells != _parted(row.cells)) for row in rows if row.has_amounts]
    is_marked = sum(bool(_MARKED_THOUSANDS.search(row.text)) for row in rows if row.cells) >= 3
    short, full = (sum(spaced for n, spaced in counts if (n > 1) == is_full) for is_full in (0, 1))
    # With one amount a row, spaces may group its digits.
    if not (is_marked or (short > full and sum(n > 1 for n, _ in counts) > short)):
        return list(rows)
    return [row._replace(cells=_parted(row.cells)) for row in rows]


def _parted(cells: tuple[str, ...]) -> tuple[str, ...]:
    parts = (cell.split() if cell.replace(" ", "").isdigit() else [cell] for cell in cells)
    return tuple(chain.from_iterable(parts))


def layouts(header: Header, rows: Sequence[Row], usual_mark: str) -> Iterator[Layout]:
    cells = [amount_cells(row) for row in rows if row.has_amounts]
    last_cells = [cell for row in cells for cell in row[-2:]]
    mark = decimal_mark_of(last_cells, usual_mark)
    amounts = filter(None, (read_cell(cell, mark) for cell in last_cells))
    decimals = Counter(map(decimals_of, amounts)).most_common(1) or [(0, 0)]
    plain = Columns(0, (), mark, decimals[0][0])
    seen = set()
    for years in header.column_years():
        if max(years) - min(years) > _MOST_YEARS:
            continue
        for columns in _widths(plain, cells, years):
            full = [
                columns.parse(row[-columns.width :]) for row in cells if len(row) >= columns.width
            ]
            found = _layout(header, years, columns, full[:_ROWS_TRIED])
            if found and found.columns not in seen:
                seen.add(found.columns)
                yield found


def _widths(plain: Columns, cells: list[list[str]], years: Years) -> Iterator[Columns]:
    """A width must leave no more than notes in most rows, and fill a good share of them."""
    lengths = Counter(map(len, cells))
    for width in sorted({*lengths, *(length - 1 for length in lengths)} - {0, -1}):
        fitting = sum(len(row) == width or _has_only_notes_before(row, width) for row in cells)
        wider = sum(len(row) > width for row in cells) + lengths[width] - fitting
        # Else a column of small amounts would pass for one of notes.
        has_full = lengths[width] > 0 or _starts_with_notes(cells, width + 1)
        if _starts_with_notes(cells, width):
            continue
        if has_full and 3 * fitting >= len(cells) and 2 * wider < fitting:
            yield replace(plain, width=width)
    text = "\n".join(map("\t".join, cells))
    if len(_SPACED_THOUSANDS.findall(text)) > len(cells) / 2 > len(_MARKED_THOUSANDS.findall(text)):
        yield replace(plain, width=len(years), is_spaced=True)


def _starts_with_notes(cells: list[list[str]], width: int) -> bool:
    """Whether each row of that width starts with a small whole number, and few end in one."""
    rows = [row for row in cells if len(row) == width]
    return (
        len(rows) >= _FEWEST_NOTES
        and all(_SMALL_NUMBER.fullmatch(row[0]) for row in rows)
        and 2 * sum(bool(_SMALL_NUMBER.fullmatch(row[-1])) for row in rows) < len(rows)
    )


def _has_only_notes_before(cells: list[str], width: int) -> bool:
    return width < len(cells) <= width + 2 and all(map(may_be_note, cells[:-width]))


def _layout(header: Header, years: Years, columns: Columns, full: list[Amounts]) -> Layout | None:
    distinct = tuple(dict.fromkeys(years))
    places = _places_by_heading(header, years, columns.width)
    is_sure = places is not None and len(years) == columns.width
    # Headings of several lines may come out jumbled, and then tell no order.
    is_ordered = list(years) in (sorted(years), sorted(years, reverse=True))
    has_parts = not is_sure and is_ordered and _has_parts(full, len(distinct), columns.width)
    if places is None and not has_parts:
        places = _places_by_arithmetic(header, years, columns.width, full)
    if has_parts:
        places = list(range(len(distinct)))
    if places is None:
        return None
    # Where the years don't head every column, each is named once.
    named = places if len(years) == columns.width and not has_parts else map(years.index, distinct)
    ordered = sorted(zip(named, places, strict=True), key=lambda one: -years[one[0]])
    if [place for _, place in ordered] not in (sorted(places), sorted(places, reverse=True)):
        return None
    columns = replace(
        columns,
        places=tuple(place for _, place in ordered),
        has_parts=has_parts,
        ends_in_net=has_parts and header.says("gross_and_net"),
    )
    return Layout(columns, header.periods(years, [at for at, _ in ordered]))


def _places_by_heading(header: Header, years: Years, width: int) -> list[int] | None:
    """A column a year, or the group's beside the parent's."""
    count = len(set(years))
    # A year may head an inner and an outer column, of which each row fills one.
    if width == count and (count == len(years) or years[::2] == years[1::2]):
        return list(range(width))
    if width == 2 * count and (side := header.group_side()) is not None:
        if years[:count] == years[count:]:
            return list(range(side * count, (side + 1) * count))
        if len(years) == count == 2 or years[::2] == years[1::2]:
            return list(range(side, width, 2))
    # After a restatement, the group may have a year more than the parent.
    if width == len(years) == 5 and years[3:] == years[:2] and header.group_side() == 0:
        return list(range(count))
    # The group's columns may be followed by those of its divisions.
    repeats = years == years[:count] * (width // count) and width >= 3 * count
    return list(range(count)) if repeats and header.starts_with_group() else None


def _has_parts(full: list[Amounts], periods: int, width: int) -> bool:
    if not 2 <= periods <= 3 or width <= periods + 1:
        return False
    return 2 * sum(any(period_totals(row, periods)) for row in full) > len(full)


def _places_by_arithmetic(
    header: Header, years: Years, width: int, full: list[Amounts]
) -> list[int] | None:
    """The years' columns beside changes, shares of the first line, or a year's second column."""
    count = len(set(years))
    if width <= count or count < 2:
        return None
    if 2 * sum(_ends_in_changes(row, count) for row in full) > len(full):
        return list(range(count))
    if width >= 2 * count and any(set(row[1 : 2 * count : 2]) == {100} for row in full):
        return list(range(0, 2 * count, 2))
    return _places_beside_extra(header, years) if width == len(years) == count + 1 else None


def _places_beside_extra(header: Header, years: Years) -> list[int] | None:
    """One year has a second column: a translation, the parent's, or what was first reported."""
    width, count = len(years), len(years) - 1
    extra = header.odd_column(width)
    if extra is None:
        if years.count(max(years)) > 1 and header.says("adjusted"):
            return None
        is_restated_last = years[-1] == years[-2] < years[0] and header.says("restated_last")
        outer = count if len(set(years[:count])) == count else 0
        extra = count - 1 if is_restated_last else outer
    places = [place for place in range(width) if place != extra]
    return places if len({years[place] for place in places}) == count else None


def _ends_in_changes(row: Amounts, count: int) -> bool:
    amounts = [amount for amount in row[:count] if amount is not None]
    pairs = [(new, old) for new in amounts for old in amounts if new is not old]
    return all(
        change is None or any(_is_change(change, *pair) for pair in pairs) for change in row[count:]
    )


def _is_change(change: Decimal, new: Decimal, old: Decimal) -> bool:
    percent = (new - old) / abs(old) * 100 if old else Decimal(0)
    rounded = round(percent, min(decimals_of(change), 4)) if abs(percent) < 1e9 else percent
    return agree(abs(change), abs(new - old)) or agree(abs(change), abs(rounded))
