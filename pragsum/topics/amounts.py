"""The amounts, percentages and years that sentences name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pragsum.languages import language_data
from pragsum.text.folding import fold_keeping_offsets
from pragsum.text.named_patterns import NamedPatterns
from pragsum.text.numbers import CURRENCY_SIGNS, parse_prose_digits
from pragsum.topics.terms import Indexes

Kind = Literal["money", "percent", "year", "count"]
KINDS: tuple[Kind, ...] = ("money", "percent", "year", "count")
Values = NDArray[np.float64]

_NUMBER = re.compile(
    r"([0-9][0-9]{0,14}(?:[.,][0-9]{1,9}|[ '’][0-9]{3}(?![0-9])){0,5})"
    # The unit may follow last year's amount: "14,5 (2022: 14,8) Mrd. €".
    r"(?=\)?(?: \([^()]{1,20}[0-9]\))? ?(per cent|[^\W\d_]{1,12}\.?|[%€$£]|))"
)
_CURRENCY_BEFORE = re.compile(rf"(?:[{CURRENCY_SIGNS}]|\b(?:T?EUR|USD|GBP|CHF|RMB|AUD|CAD|Rs))\W?$")
_CURRENCY_AFTER = re.compile(rf"[{CURRENCY_SIGNS}]|eur|usd|chf|ευρω")
_YEARS = range(1990, 2060)


@dataclass(frozen=True, slots=True)
class Amounts:
    """A row for each number, in the order of the sentences."""

    sentences: int
    owners: Indexes
    # Unsigned and in whole units, and the unit of the last printed digit.
    values: Values
    steps: Values
    kinds: Indexes

    def of(self, kind: Kind) -> NDArray[np.bool_]:
        is_kind: NDArray[np.bool_] = self.kinds == KINDS.index(kind)
        return is_kind

    def equal(self, value: float) -> NDArray[np.bool_]:
        """Those that are this value, rounded or cut. One digit alone could be anything."""
        is_cut = (self.values >= 100 * self.steps) & (self.values < abs(value))
        slack = np.maximum(self.steps * np.where(is_cut, 1, 0.51), 0.001 * abs(value))
        is_telling = (self.values >= 10 * self.steps) | self.of("percent")
        is_equal: NDArray[np.bool_] = (np.abs(self.values - abs(value)) < slack) & is_telling
        return is_equal

    def largest(self, values: NDArray[np.generic]) -> Values:
        """For each sentence, the largest of its numbers' `values`, or 0."""
        largest = np.zeros(self.sentences)
        np.maximum.at(largest, self.owners, values.astype(float))
        return largest

    def count(self, is_counted: NDArray[np.bool_]) -> Indexes:
        return np.bincount(self.owners[is_counted], minlength=self.sentences)


def read_amounts(texts: Sequence[str], language: str | None) -> Amounts:
    rows = []
    for owner, text in enumerate(texts):
        for match in _NUMBER.finditer(text):
            before = text[max(0, match.start() - 5) : match.start()]
            rows.append((owner, *_read(_prefix(before), match[1], match[2], language)))
    owners, values, steps, kinds = np.array(rows, float).reshape(-1, 4).T
    return Amounts(len(texts), owners.astype(np.intp), values, steps, kinds.astype(np.intp))


@lru_cache(maxsize=2**12)
def _prefix(before: str) -> str:
    if _CURRENCY_BEFORE.search(before):
        return "currency"
    return "fiscal" if before.rstrip().endswith("FY") else ""


@lru_cache(maxsize=2**14)
def _read(prefix: str, digits: str, after: str, language: str | None) -> tuple[float, float, int]:
    number = parse_prose_digits(digits, language_data(language, "figures")["decimal_mark"])
    value, step = float(number), 10.0 ** int(number.as_tuple().exponent)
    unit = _unit(after, language)
    if unit == "percent":
        return value, step, KINDS.index("percent")
    if unit or prefix == "currency":
        scale = 10.0 ** int(unit or 0)
        # "£1,200,000" is as a rule a rounded amount, and "£1,234,000" always.
        step = 1000 if value > 10_000 and not value % 1000 else step
        return value * scale, step * scale, KINDS.index("money")
    year = value + 2000 if prefix == "fiscal" and value < 100 else value
    if digits.isdigit() and year in _YEARS:
        return year, 1, KINDS.index("year")
    return value, step, KINDS.index("count")


@lru_cache(maxsize=2**12)
def _unit(after: str, language: str | None) -> str | None:
    """Either "percent", or the power of ten of an amount of money."""
    word = fold_keeping_offsets(after)
    if found := _units(language).at(word, 0):
        return found[0]
    if word == "teur":
        return "3"
    return "0" if _CURRENCY_AFTER.match(word) else None


@cache
def _units(language: str | None) -> NamedPatterns:
    data = language_data(language, "checking")
    cents = " ".join(data["units"].get(name, "") for name in ("pence", "cents"))
    return NamedPatterns({**data["scales"], "percent": data["units"]["percent"], "-2": cents})
