"""Which of a row's cells are the amounts of each period.

Readers leave out empty cells and run notes into amounts, so a row may have several readings. The
table's sums choose among them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import combinations, islice, pairwise, takewhile
from typing import NamedTuple

from pragsum.figures.tables.rows import GROUPED_BY_SPACES, Row, may_be_note
from pragsum.text.numbers import DASHES, parse_cell

Amounts = tuple[Decimal | None, ...]
_MOST_CELLS = 14
_MOST_READINGS = 12
_DECIMALS = re.compile(r"\d[.,]\d\d?(?!\d)")
_NOT_DIGITS = re.compile(r"\D")
# Each layout and each reading of a row asks for the same cells again.
read_cell = lru_cache(1024)(parse_cell)


class Readings(NamedTuple):
    """The ways to read a row, each an amount a period, the latest first."""

    choices: list[Amounts]
    # The one that stands where no sum decides.
    plain: Amounts | None = None
    # How many of the first cells that one leaves out.
    skipped: int = 0


@dataclass(frozen=True, slots=True)
class Columns:
    # The number of amounts in a full row.
    width: int
    # The place of each period's column, the latest first.
    places: tuple[int, ...]
    decimal_mark: str
    # The decimals that most amounts have.
    decimals: int
    # Each period has columns of parts and their total; `places` then only orders the periods.
    has_parts: bool = False
    # The parts are a gross amount and what is written off it, and the net amount follows them.
    ends_in_net: bool = False
    # Spaces group digits and also part the cells, as in "128 472 96 426".
    is_spaced: bool = False

    def readings(self, row: Row) -> Readings:
        cells = amount_cells(row)
        if not cells or len(cells) > _MOST_CELLS:
            return Readings([])
        skipped = row.cells_in_label
        notes = skipped + len(list(takewhile(may_be_note, cells[skipped : skipped + 3])))
        if self.has_parts:
            return self._of_parts(cells, notes)
        if self.is_spaced:
            return self._of_spaced(cells, notes)
        return self._of_cells(cells, notes)

    def parse(self, cells: Sequence[str]) -> Amounts:
        return tuple([read_cell(cell, self.decimal_mark) for cell in cells])

    def _pick(self, cells: Sequence[str]) -> Amounts:
        return self.parse([cells[place] for place in self.places])

    def _of_cells(self, cells: Sequence[str], notes: int) -> Readings:
        extra = len(cells) - self.width
        if extra < 0:
            return self._of_short(cells, notes)
        with_decimals = [cell for cell in cells if _DECIMALS.search(cell)]
        if extra > notes and len(with_decimals) == self.width:
            # The others are footnote marks.
            return self._of_cells(with_decimals, 0)
        last = cells[extra:]
        plain = self._pick(last)
        choices = [self._mended(last, plain), plain]
        if extra > notes:
            choices += map(self._pick, islice(combinations(cells, self.width), _MOST_READINGS))
        elif notes > extra == 0 and self.width > 1 and _is_note_beside_amount(cells):
            choices += self._with_blanks(cells[1:])
        return Readings(_distinct(choices), plain if extra <= notes else None, extra)

    def _of_short(self, cells: Sequence[str], notes: int) -> Readings:
        """Earnings a share, for one, stand under the group's columns alone."""
        count = len(self.places)
        extra = len(cells) - count
        is_plain = 0 <= extra <= notes
        order = sorted(self.places)
        own = [cells[extra + order.index(place)] for place in self.places] if is_plain else []
        choices = [self.parse(own)] if own else []
        for start in range(min(notes, 1) + 1):
            choices += self._with_blanks(cells[start:])
        return Readings(_distinct(choices), choices[0] if own else None, max(extra, 0))

    def _with_blanks(self, cells: Sequence[str]) -> Iterator[Amounts]:
        for places in islice(combinations(range(self.width), len(cells)), 2 * _MOST_READINGS):
            filled = dict(zip(places, cells, strict=True))
            yield self._pick([filled.get(place, "-") for place in range(self.width)])

    def _mended(self, cells: Sequence[str], plain: Amounts) -> Amounts:
        """OCR loses and swaps marks, but keeps the digits, and the table tells the decimals."""
        amounts = []
        for cell, amount in zip([cells[n] for n in self.places], plain, strict=True):
            is_spoiled = amount is None or (self.decimals and decimals_of(amount) < self.decimals)
            if is_spoiled and (digits := _NOT_DIGITS.sub("", cell)):
                sign = "-" if cell[0] in "(~" + DASHES else ""
                amount = Decimal(sign + digits).scaleb(-self.decimals)
            amounts.append(amount)
        return tuple(amounts)

    def _of_spaced(self, cells: Sequence[str], notes: int) -> Readings:
        choices = _distinct(
            [
                self._pick(grouped)
                for start in range(min(notes, 1) + 1)
                for grouped in _regroupings(cells[start:], self.width)
            ]
        )
        return Readings(choices, choices[0] if len(choices) == 1 else None)

    def _of_parts(self, cells: Sequence[str], notes: int) -> Readings:
        count = len(self.places)
        rests = [self.parse(cells[start:]) for start in range(min(notes, 2) + 1)]
        choices = [
            totals
            for rest in rests
            for totals in period_totals(rest, count, ends_in_net=self.ends_in_net)
        ]
        # Earnings a share stand in a year's first column and in its total, and don't add up.
        halves = [rest[1::2] for rest in rests if len(rest) == 2 * count < self.width]
        choices = _distinct(choices or halves)
        is_plain = len(choices) == 1
        if len(set(last := rests[-1])) == 1 and len(last) == count == 2:
            choices += [(last[0], Decimal(0)), (Decimal(0), last[0])]
        choices = [tuple(one[n] for n in self.places) for one in choices]
        return Readings(choices, choices[0] if is_plain else None)


def amount_cells(row: Row) -> list[str]:
    return [cell for cell in row.cells if "%" not in cell]


def decimals_of(amount: Decimal) -> int:
    return -int(amount.as_tuple().exponent)


def agree(one: Decimal, other: Decimal) -> bool:
    """Equal but for rounding in the last printed digit."""
    difference = one - other
    return abs(difference) <= Decimal(1).scaleb(-decimals_of(difference))


def period_totals(
    amounts: Amounts, periods: int, *, ends_in_net: bool = False
) -> Iterator[Amounts]:
    """Each way to cut a row into periods that have one amount, or parts and their total."""
    known = [amount for amount in amounts if amount is not None]
    if periods <= len(known) == len(amounts):
        for cuts in combinations(range(1, len(known)), periods - 1):
            totals = tuple(
                _total(known[a:b], ends_in_net) for a, b in pairwise((0, *cuts, len(known)))
            )
            if None not in totals:
                yield totals


def _total(amounts: list[Decimal], ends_in_net: bool) -> Decimal | None:
    if len(amounts) < 3:
        return amounts[0] if amounts[0] == amounts[-1] else None
    if ends_in_net and agree(amounts[-1], amounts[0] - abs(amounts[1])):
        return amounts[-1]
    if agree(amounts[-1], sum(amounts[:-1], Decimal(0))):
        return amounts[-1]
    parts = Decimal(0)
    for place, amount in enumerate(amounts[:-1]):
        is_subtotal = place > 1 and amount == parts
        parts += 0 if is_subtotal else amount
    if agree(amounts[-1], parts):
        return amounts[-1]
    return amounts[0] if amounts[0] == sum(amounts[1:]) else None


def _regroupings(pieces: Sequence[str], count: int) -> Iterator[list[str]]:
    """Every way to read `count` numbers from pieces that spaces may group as well as part."""
    for cuts in combinations(range(1, len(pieces)), count - 1) if pieces else ():
        cells = [" ".join(pieces[a:b]) for a, b in pairwise((0, *cuts, len(pieces)))]
        if all(
            GROUPED_BY_SPACES.fullmatch(cell) if " " in cell else not re.match(r"0\d", cell)
            for cell in cells
        ):
            yield cells


def _is_note_beside_amount(cells: Sequence[str]) -> bool:
    return cells[0].isdigit() and len(_NOT_DIGITS.sub("", cells[1])) > len(cells[0]) + 1


def _distinct(choices: Sequence[Amounts]) -> list[Amounts]:
    return list(dict.fromkeys(choices))[:_MOST_READINGS]
