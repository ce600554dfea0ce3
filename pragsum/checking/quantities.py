"""Finds the numbers in a sentence, each with its scale, unit and sign."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from pragsum.checking.numerals import Numeral, find_numerals
from pragsum.checking.word_lists import WordLists
from pragsum.figures.currency import named_currencies
from pragsum.figures.currency_marks import ANY_MARK
from pragsum.figures.vocabulary import vocabulary
from pragsum.text.folding import fold_keeping_offsets

Kind = Literal["money", "percent", "points", "times", "count", "year", "day"]
# "brackets" may be a minus or an aside.
Mark = Literal["", "+", "-", "brackets"]

# A dollar or a cent that doesn't say of which country.
DOLLAR, CENT = "$", "cent"
_CURRENCY = rf"{ANY_MARK}|\$|¥"
_BEFORE = re.compile(rf"(?:(?<![A-Za-z])([TkKM]?)|(?=[£€$]))({_CURRENCY}) ?([-−–+(]?) ?$")
_AFTER = re.compile(rf" ?(?:de |di |d['’])?({_CURRENCY})(?![A-Za-z]| ?\d)|({_CURRENCY})(?!\w)")
_SIGN = re.compile(r"(?:^|(?<=[\s(:/+]))(?:([-+])|–(?=\S))$|(\+) $")
_MONTH_GAP = re.compile(r"\.? (?:of |de )?")
_UNITS: dict[str, tuple[Kind, float, str | None]] = {
    "percent": ("percent", 1, None),
    "points": ("points", 1, None),
    "basis_points": ("points", 0.01, None),
    "times": ("times", 1, None),
    "pence": ("money", 0.01, "GBP"),
    "cents": ("money", 0.01, CENT),
}


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int
    end: int
    numeral: Numeral
    kind: Kind = "count"
    factor: float = 1.0
    currency: str | None = None
    mark: Mark = ""
    # A second reading, with the unit of the range's other end or of the table's caption.
    alternative: "Quantity | None" = None

    @property
    def value(self) -> float:
        return self.numeral.value * self.factor

    @property
    def is_date(self) -> bool:
        return self.kind in ("year", "day")

    @property
    def readings(self) -> tuple["Quantity", ...]:
        return (self.alternative, self) if self.alternative else (self,)


def find_quantities(text: str, words: WordLists) -> list[Quantity]:
    folded = fold_keeping_offsets(text)
    found: list[Quantity] = []
    for numeral in find_numerals(folded, words):
        if found and numeral.start < found[-1].end:
            continue
        if quantity := _with_units(text, folded, numeral, found[-1].end if found else 0, words):
            found.append(quantity)
    return [
        _with_currency(folded, each, found, words) for each in _with_ranges(folded, found, words)
    ]


def _with_units(
    text: str, folded: str, numeral: Numeral, floor: int, words: WordLists
) -> Quantity | None:
    start, end = numeral.start, numeral.end
    if numeral.form in ("year", "day", "share", "ordinal"):
        kinds: dict[str, Kind] = {"year": "year", "day": "day", "share": "percent"}
        return Quantity(start, end, numeral, kinds.get(numeral.form, "count"))
    start, factor, currency, inner = _currency_before(text, folded, start, floor, words)
    if not currency and folded[start - 1 : start].isalpha():
        return None
    is_closed = folded[end : end + 1] == ")" and folded[numeral.start - 1] == "("
    found = Quantity(
        start, end + is_closed, numeral, "money" if currency else "count", factor, currency
    )
    found = _with_units_after(text, folded, found, words)
    if found.kind == "count" and found.factor == 1:
        if numeral.form == "article":
            found = replace(found, numeral=replace(numeral, form="ordinal"))
        elif numeral.form == "digits":
            kind, end = _kind_without_unit(folded, numeral, words)
            found, is_closed = replace(found, kind=kind, end=end), False
    if found.is_date:
        return replace(found, start=numeral.start)
    start, mark = _mark(folded, start, found.end, floor, inner, is_closed, words)
    return replace(found, start=start, mark=mark) if mark else found


def _currency_before(
    text: str, folded: str, start: int, floor: int, words: WordLists
) -> tuple[int, float, str | None, str]:
    """Where the amount starts, the scale in "TEUR", the currency, and a sign that follows it."""
    if before := _BEFORE.search(text.replace("\xa0", " "), max(floor, start - 9), start):
        factor = {"": 1.0, "M": 1e6}.get(before[1] or "", 1e3)
        return before.start(), factor, _code(before[2]), before[3]
    window = max(floor, start - 6)
    if named := next(words.currency_before.find(folded[window:start]), None):
        return window + named[1], 1.0, named[0], ""
    return start, 1.0, None, ""


def _with_units_after(text: str, folded: str, found: Quantity, words: WordLists) -> Quantity:
    if scale := words.scales.at(folded, found.end):
        found = replace(found, factor=10.0 ** int(scale[0]), end=scale[1])
    currency, end = found.currency, found.end
    if (unit := words.units.at(folded, end)) and not (currency and unit[0] != "cents"):
        kind, factor, minor = _UNITS[unit[0]]
        return replace(found, kind=kind, factor=factor, currency=currency or minor, end=unit[1])
    if currency not in (None, DOLLAR):
        return found
    if after := words.currencies.at(folded, end):
        return replace(found, kind="money", currency=after[0], end=after[1])
    if code := _AFTER.match(text.replace("\xa0", " "), end):
        return replace(found, kind="money", currency=_code(code[1] or code[2]), end=code.end())
    return found


def _kind_without_unit(folded: str, numeral: Numeral, words: WordLists) -> tuple[Kind, int]:
    digits, end = folded[numeral.start : numeral.end], numeral.end
    if re.fullmatch(r"(19|20)\d\d", digits):
        return "year", end
    if ending := words.ordinal_ending.match(folded, end):
        end = ending.end()
    if digits.isdigit() and numeral.value <= 31:
        months, gap = words.tags["month"], _MONTH_GAP.match(folded, end)
        earlier = folded[: numeral.start].rstrip().rpartition(" ")[2]
        if (gap and months.at(folded, gap.end())) or (
            months.at(earlier, 0) and not re.match(r" [^\W\d]{4}", folded[end:])
        ):
            return "day", end
    return "count", end


def _mark(
    folded: str, start: int, end: int, floor: int, inner: str, is_closed: bool, words: WordLists
) -> tuple[int, Mark]:
    if inner:
        return start, "+" if inner == "+" else "-"
    if is_closed and folded[end - 1] != ")":
        return start - 1, "-"
    window = max(floor, start - 12)
    if sign := _SIGN.search(folded, window, start) or words.minus.search(folded, window, start):
        return sign.start(), "+" if "+" in sign[0] else "-"
    if folded[start - 1 : start] == "–" and folded[start - 2 : start - 1] in " (":
        return start - 1, "-"
    if folded[start - 1 : start] == "(" and ")" in folded[end - 1 : end + 1]:
        return start, "brackets"
    return start, ""


def _code(mark: str) -> str:
    named = named_currencies(mark, vocabulary("en"))
    return named[0] if named else {"¥": "JPY"}.get(mark, DOLLAR)


def _with_currency(
    folded: str, quantity: Quantity, found: list[Quantity], words: WordLists
) -> Quantity:
    """Shares a currency that is named once: "5 million euros, against 4 million in 2022"."""
    if quantity.kind != "count" or quantity.factor == 1 or quantity.alternative:
        return quantity
    noun = re.match(r" (?:de |di |of )?([^\W\d]+)", folded[quantity.end :])
    named = [each.currency for each in found if each.currency and each.factor >= 1]
    if not named or (noun and noun[1] not in words.common):
        return quantity
    return replace(quantity, alternative=replace(quantity, kind="money", currency=named[0]))


def _with_ranges(folded: str, found: list[Quantity], words: WordLists) -> Iterator[Quantity]:
    """In "from 4.1 to 5.2 million euros" and "£5-6m", the two ends share their units."""
    for index, quantity in enumerate(found):
        for other in found[max(0, index - 1) : index + 2]:
            first, second = sorted((quantity, other), key=lambda each: each.start)
            if quantity.is_date or other.is_date or other is quantity:
                continue
            if not words.range.fullmatch(folded, first.end, second.start):
                continue
            if (completed := _completed(quantity, other, quantity is first)) != quantity:
                quantity = replace(quantity, alternative=completed)
                break
        yield quantity


def _completed(quantity: Quantity, other: Quantity, is_first: bool) -> Quantity:
    """One end of a range, with the other end's unit and scale where it has none."""
    factor = other.factor if is_first and quantity.factor == 1 else quantity.factor
    if quantity.kind == "count" and (quantity.factor == 1) == is_first:
        return replace(quantity, kind=other.kind, factor=factor, currency=other.currency)
    is_alike = quantity.kind == "money" and other.kind in ("money", "count")
    is_near = 0.2 < quantity.numeral.value / (other.numeral.value or 1) < 5
    return replace(quantity, factor=factor) if is_alike and is_near else quantity
