"""The currency of a statement's amounts, and the unit of its amounts a share."""

import re
from collections import Counter
from typing import NamedTuple

from pragsum.figures.currency_marks import MARK, MARKS
from pragsum.figures.tables.report import Report
from pragsum.figures.vocabulary import Vocabulary
from pragsum.text.folding import fold
from pragsum.text.numbers import CURRENCY_SIGNS

_WRITTEN_AS_DOLLARS = {"USD", "AUD", "CAD", "NZD", "SGD", "HKD", "TWD", "MXN", "CLP", "COP", "ARS"}
_SENTENCE_END = re.compile(r"(?<=\w{3})\. |\n")


class Unit(NamedTuple):
    """Pence are (-2, "GBP"), and thousands of euros (3, "EUR")."""

    power: int
    currency: str


def named_currencies(text: str, words: Vocabulary) -> list[str]:
    """The currencies that a text names unmistakably, in order. A bare "$" names none."""
    found = [(match.start(), MARKS[match[1]]) for match in MARK.finditer(text)]
    folded = fold(text)
    for code in words.currencies.data:
        if match := words.currencies[code].search(folded):
            found.append((match.start(), code))
    return list(dict.fromkeys(code for _, code in sorted(found)))


def currency_of(report: Report, heading: str) -> str | None:
    """What a statement's heading names, or else what the report says of its statements."""
    has_dollars = _has_dollars(heading, report.words)
    if named := named_currencies(heading, report.words):
        marks = Counter(MARKS[mark] for mark in MARK.findall(heading)).most_common(2)
        if len(marks) == 2 and marks[0][1] > marks[1][1]:
            return marks[0][0]
        is_clear = len(named) == 1 and (named[0] in _WRITTEN_AS_DOLLARS or not has_dollars)
        return named[0] if is_clear else None
    if has_dollars:
        return _dollar(report)
    if stated := _stated_currencies(report):
        return _majority(stated)
    counts = Counter({symbol: report.text.count(symbol) for symbol in CURRENCY_SIGNS})
    symbol, count = counts.most_common(1)[0]
    if count < 5 + 0.8 * counts.total():
        return None
    return _dollar(report) if symbol == "$" else MARKS.get(symbol)


def unit_in(text: str, currency: str | None, words: Vocabulary) -> Unit | None:
    """The unit that a text gives an amount a share, in a report whose amounts are in `currency`."""
    folded = fold(text)
    for code in words.minor_units.data:
        if _has_word(words.minor_units.source(code), folded, words):
            return Unit(-2, code)
    named = next(iter(named_currencies(text, words)), None)
    if _has_word(words.units.source("cents"), folded, words):
        whole = named or currency
        return Unit(-2, whole) if whole and whole not in words.minor_units.data else None
    is_dollars = currency in _WRITTEN_AS_DOLLARS and _has_dollars(text, words)
    if not named and (is_dollars or _has_word(words.units.source("whole_units"), folded, words)):
        named = currency
    return Unit(0, named) if named else None


def _dollar(report: Report) -> str | None:
    stated = _stated_currencies(report, _WRITTEN_AS_DOLLARS)
    if stated.total() > 1 and (code := _majority(stated)):
        return code
    needles = report.words.units.data["dollar_needles"]
    by_law = +Counter({code: len(report.search.find(needles[code])) for code in needles})
    if by_law and not stated:
        return _majority(by_law)
    codes = stated.keys() & by_law.keys() if by_law else set(stated)
    return codes.pop() if len(codes) == 1 else None


def _stated_currencies(report: Report, among: set[str] | None = None) -> Counter[str]:
    units = report.words.units
    stated: Counter[str] = Counter()
    for offset in report.search.find(report.words.needles["presentation"]):
        if units["presentation"].search(fold(report.search.around(offset, 90, 40))):
            rest = _SENTENCE_END.split(report.search.around(offset, 0, 100))[0]
            named = named_currencies(rest, report.words)
            stated.update([code for code in named if among is None or code in among][:1])
    return stated


def _majority(votes: Counter[str]) -> str | None:
    code, count = votes.most_common(1)[0]
    return code if 3 * count > 2 * votes.total() else None


def _has_dollars(text: str, words: Vocabulary) -> bool:
    return "$" in text or bool(words.units["dollars"].search(fold(text)))


def _has_word(source: str, text: str, words: Vocabulary) -> bool:
    return bool(words.units.compile(rf"(?<![^\W\d])(?:{source})(?![\w'’])").search(text))
