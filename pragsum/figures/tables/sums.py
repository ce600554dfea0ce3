"""Finding which rows are the sums of which others.

The rows are taken from the top. Those that no total has used yet wait on a stack, and each new row
is tried as the sum of the last few. A match counts only where chance is unlikely to have made it:
large amounts that agree in every column prove much, and small ones in one column prove little.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, product, takewhile
from math import isnan, isqrt, prod
from operator import add, sub
from typing import NamedTuple

# A row's amounts in units of the last printed digit. One that can't be read is NaN.
Vector = tuple[float, ...]
# A row, its sign in the sum, and the reading of it that fits.
Term = tuple[int, int, Vector]

# How unlikely a match must be, for a row that is labelled like a total and for any other.
_ODDS_IF_LABELLED, _ODDS_OTHERWISE = 10, 3000
# The same where a column disagrees, and for each combination of signs that was tried.
_ODDS_IF_PARTIAL, _ODDS_A_TRY = 1000, 100
_MOST_ROUNDING = 2
_MOST_READINGS_IF_LABELLED, _MOST_READINGS_OTHERWISE = 729, 9
_MOST_TERMS, _MOST_SIGNED_TERMS, _MOST_SCATTERED_TERMS = 60, 14, 9
_MOST_COMBINATIONS = 100_000
# The tries that a table has, and those that each labelled total has when these are used up.
_TRIES_A_TABLE, _TRIES_A_TOTAL = 12_000, 4000
_OPERATIONS = ((1, add), (-1, sub))


class Sum(NamedTuple):
    total: Term
    # In the order of the page. The first is always added.
    terms: tuple[Term, ...]
    # For each column: 1 where it holds, -1 where the total has the opposite sign, else 0.
    holds: tuple[int, ...]
    # Whether the terms follow their total, as its breakdown.
    is_breakdown: bool = False

    @property
    def columns_held(self) -> int:
        return len(self.holds) - self.holds.count(0)

    @property
    def miss(self) -> float:
        """By how much it is out, over all columns."""
        return sum(
            abs(abs(total) - abs(sum(sign * reading[n] for _, sign, reading in self.terms)))
            for n, total in enumerate(self.total[2])
        )


def find_sums(readings: Sequence[Sequence[Vector]], like_totals: Sequence[bool]) -> list[Sum]:
    """`readings` has each row's choices, and none for a row that takes no part."""
    search = _Search([list(choices) for choices in readings], like_totals)
    for row, choices in enumerate(readings):
        if choices:
            search.take(row)
    return search.sums


class _Search:
    def __init__(self, readings: list[list[Vector]], like_totals: Sequence[bool]) -> None:
        self.sums: list[Sum] = []
        self._readings = readings
        self._like_totals = like_totals
        self._stack: list[int] = []
        self._totals: list[int] = []
        self._previous: dict[int, int] = {}
        self._last = -1
        self._tries_left = _TRIES_A_TABLE

    def take(self, row: int) -> None:
        self._previous[row], self._last = self._last, row
        if self._like_totals[row]:
            self._tries_left = max(self._tries_left, _TRIES_A_TOTAL)
        found = self._as_total(row) if self._has_amount(row) else None
        self._stack.append(row)
        if found and len(found.terms) == 1 and not self._like_totals[row]:
            # Two lines may just have the same amounts, so the first stays within a total's reach.
            self._totals.append(found.terms[0][0])
        if found or self._like_totals[row]:
            self._totals.append(row)
        if found:
            self._record(found)
        while (breakdown := self._as_breakdown()) and not self._awaits_subtotal(breakdown):
            self._record(breakdown)
            # Liabilities and equity break down the assets, and may yet have totals of their own.
            self._totals += [term[0] for term in breakdown.terms]

    def _awaits_subtotal(self, breakdown: Sum) -> bool:
        """Whether the next row adds up its last terms, as total equity does under the assets."""
        following = next(filter(None, self._readings[self._last + 1 :]), [])
        last_first = (reading for _, _, reading in breakdown.terms[:0:-1])
        sums = accumulate(last_first, lambda one, other: tuple(map(add, one, other)))
        return any(summed in following for summed in islice(sums, 1, None))

    def _has_amount(self, row: int) -> bool:
        return any(map(any, self._readings[row]))

    def _record(self, found: Sum) -> None:
        self.sums.append(found)
        for row, _, reading in (found.total, *found.terms):
            self._readings[row] = [reading]
        used = {row for row, _, _ in found.terms}
        self._stack = [row for row in self._stack if row not in used]

    def _as_total(self, row: int) -> Sum | None:
        best = None
        sums = self._of_last_rows(row)
        for found in sums:
            if 0 not in found.holds:
                return _most_exact(found, sums) if found.miss else found
            if not best or found.columns_held > best.columns_held:
                best = found
        if not self._like_totals[row]:
            return None
        return self._of_any_signs(row) or best

    def _runs(self, most_readings: int) -> Iterator[tuple[Term, Vector, tuple[Term, ...]]]:
        """Each run at the top of the stack: its first row, and the others' sum and terms."""
        rests: list[tuple[Vector, tuple[Term, ...]]] = []
        for row in self._stack[: -_MOST_TERMS - 1 : -1]:
            choices = self._readings[row]
            rests = rests or [((0.0,) * len(choices[0]), ())]
            longer = []
            for (rest, terms), reading in islice(product(rests, choices), most_readings):
                term = (row, 1, reading)
                yield term, rest, terms
                longer.append((tuple(map(add, rest, reading)), (term, *terms)))
            rests = longer
            self._tries_left -= len(longer) - 1
            most_readings = most_readings if self._tries_left > 0 else 1

    def _of_last_rows(self, row: int) -> Iterator[Sum]:
        """The last rows added up, or the first of them less the others."""
        is_labelled = self._like_totals[row]
        odds = _ODDS_IF_LABELLED if is_labelled else _ODDS_OTHERWISE
        most = _MOST_READINGS_IF_LABELLED if is_labelled else _MOST_READINGS_OTHERWISE
        near = _near_amounts(self._readings[row])
        for first, rest, terms in self._runs(most):
            for sign, combine in _OPERATIONS[: 2 if is_labelled and terms else 1]:
                if near.isdisjoint(map(abs, map(combine, first[2], rest))):
                    continue
                signed = (first, *[(term[0], sign, term[2]) for term in terms])
                for total in self._readings[row]:
                    holds = _compare(total, tuple(map(combine, first[2], rest)), odds)
                    # A line that only offsets those above it is no total.
                    if holds and (-1 not in holds or (is_labelled and terms)):
                        yield Sum((row, 1, total), signed, holds)

    def _as_breakdown(self) -> Sum | None:
        """The last rows as the parts of the one above them."""
        for first, rest, terms in islice(self._runs(_MOST_READINGS_OTHERWISE), _MOST_TERMS):
            summed = first[2][0] + rest[0]
            below = self._stack[-len(terms) - 2 : -len(terms) - 1]
            for above in {self._previous[first[0]], *below} - {-1} if terms else ():
                for total in self._readings[above]:
                    if abs(total[0] - summed) > _MOST_ROUNDING:
                        continue
                    holds = _compare(total, tuple(map(add, first[2], rest)), _ODDS_OTHERWISE)
                    if holds and set(holds) == {1}:
                        return Sum((above, 1, total), (first, *terms), holds, is_breakdown=True)
        return None

    def _of_any_signs(self, row: int) -> Sum | None:
        """Costs may be printed like income, and a total may pass over lines or reuse a total."""
        waiting = list(filter(self._has_amount, self._stack))
        for count in range(3, min(len(waiting), _MOST_SIGNED_TERMS) + 1):
            if found := self._combination(row, waiting[-count:], (1, -1)):
                return found
        totals = sorted(filter(self._has_amount, set(self._totals)))
        for pool in (totals, sorted({*waiting, *totals}), waiting):
            if found := self._combination(row, pool[-_MOST_SCATTERED_TERMS:], (0, 1, -1)):
                return found
        return None

    def _combination(self, row: int, pool: list[int], signs: tuple[int, ...]) -> Sum | None:
        options = [
            [
                (one, sign, reading)
                for sign in signs
                for reading in self._readings[one][: 3 if sign else 1]
            ]
            for one in pool
        ]
        tries = prod(map(len, options))
        if tries > (_MOST_COMBINATIONS if self._tries_left > 0 else _MOST_READINGS_IF_LABELLED):
            return None
        found = []
        for total in self._readings[row][:3]:
            self._tries_left -= isqrt(tries) // 4
            for chosen in islice(_meeting_in_one_column(total, options), 200):
                terms = [term for term in chosen if term[1]]
                turn = terms[0][1] if terms else 1
                terms = [(one, sign * turn, reading) for one, sign, reading in terms]
                summed = [sum(sign * v[n] for _, sign, v in terms) for n in range(len(total))]
                holds = _compare(total, summed, _ODDS_A_TRY * min(tries, len(pool) ** len(terms)))
                if holds and 0 not in holds:
                    found.append(Sum((row, 1, total), tuple(terms), holds))
        return min(found, key=lambda one: len(one.terms), default=None)


def _most_exact(found: Sum, others: Iterator[Sum]) -> Sum:
    """A note's number, read as an amount, is small enough to pass for rounding."""
    alike = takewhile(lambda one: len(one.terms) == len(found.terms), others)
    return min([found, *(one for one in alike if 0 not in one.holds)], key=lambda one: one.miss)


def _near_amounts(readings: list[Vector]) -> set[float]:
    """A sum that has none of these in any column need not be compared."""
    misses = range(-_MOST_ROUNDING, _MOST_ROUNDING + 1)
    amounts = (abs(amount) for reading in readings for amount in reading)
    return {amount + miss for amount in amounts if amount > _MOST_ROUNDING for miss in misses}


def _meeting_in_one_column(total: Vector, options: list[list[Term]]) -> Iterator[tuple[Term, ...]]:
    """The choices of one option a row that give the total's largest amount, met in the middle."""
    column = max(range(len(total)), key=lambda n: 0 if isnan(total[n]) else abs(total[n]))
    amounts = [[sign and sign * reading[column] for _, sign, reading in row] for row in options]
    half = len(options) // 2
    halves = defaultdict(list)
    for amount, chosen in zip(map(sum, product(*amounts[half:])), product(*options[half:])):  # noqa: B905
        halves[amount].append(chosen)
    for amount, chosen in zip(map(sum, product(*amounts[:half])), product(*options[:half])):  # noqa: B905
        wanted = total[column] - amount
        for near in (wanted, wanted - 1, wanted + 1):
            if near in halves:
                yield from (chosen + others for others in halves[near])


def _compare(total: Vector, summed: Sequence[float], odds: float) -> tuple[int, ...] | None:
    """In which columns they agree, unless chance could explain that."""
    holds = []
    evidence = 1.0
    for printed, amount in zip(total, summed, strict=True):
        miss = abs(abs(printed) - abs(amount))
        if miss <= _MOST_ROUNDING:
            holds.append(-1 if printed * amount < 0 else 1)
            evidence *= max(abs(printed), 1) / (1 + 4 * miss) ** 2
        else:
            holds.append(0)
    if 0 in holds:
        odds = max(odds, _ODDS_IF_PARTIAL)
    return tuple(holds) if evidence >= odds else None
