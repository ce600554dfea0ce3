"""Whether a statement's amounts are in units, thousands, millions or billions."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import product

from pragsum.figures.cells import SYMBOLS
from pragsum.figures.currency import ANY_MARK, named_currencies
from pragsum.figures.search import Report
from pragsum.figures.statement import Statement
from pragsum.figures.vocabulary import Vocabulary
from pragsum.text.folding import fold

_MONEY = rf"(?:[{SYMBOLS}]|{ANY_MARK})"
_MARKS = {
    3: re.compile(rf"(?<!\d)(?<!\d[,.])000(?!\d)|(?<![A-Za-z])[TKk] ?{_MONEY}|{_MONEY} ?[kK]\b"),
    6: re.compile(rf"{_MONEY} ?['’‘]?(?:[mM][nM]?|mil)(?![a-ln-z])|(?<![A-Za-z])[Mm]{_MONEY}"),
    9: re.compile(rf"{_MONEY} ?['’‘]?bn\b"),
}
_WORDS = {3: "thousands", 6: "millions", 9: "billions"}
_ROUNDED_IN_PROSE = {6: "million_suffix", 9: "billions"}
# A statement with no amount as large as this is not taken to be in whole units.
_LEAST_UNSCALED = 20_000


def scale_of(report: Report, statement: Statement, amounts: Sequence[Decimal]) -> int | None:
    """The power of ten that the header names, or at which the report's prose gives the amounts."""
    if power := named_scale(statement.heading, report.words):
        return power
    told = {power for amount in amounts for power in _powers_in_prose(report, abs(amount))}
    if told:
        return told.pop() if len(told) == 1 else None
    # Amounts are whole only under a bare currency, and with no word of a scale anywhere near.
    above = report.around(statement.header[0].offset, 200, 0)
    captions = " ".join(row.text for row in statement.rows if not row.cells[1:])
    has_currency = "$" in statement.top or named_currencies(statement.top, report.words)
    is_large = max(map(abs, amounts)) >= _LEAST_UNSCALED
    is_scaled = named_scale(f"{above} {captions}", report.words)
    return 0 if has_currency and is_large and not is_scaled else None


def named_scale(text: str, words: Vocabulary) -> int | None:
    folded = words.units["share_counts"].sub("", fold(text))
    found = [
        (match.start(), -power)
        for power, key in _WORDS.items()
        for match in (_MARKS[power].search(text), words.units[key].search(folded))
        if match
    ]
    return -min(found)[1] if found else None


def _powers_in_prose(report: Report, amount: Decimal) -> set[int]:
    powers = set()
    for offset, after in _mentions(report, f"{amount:,}") if amount >= _LEAST_UNSCALED else []:
        in_prose = report.blocks[report.block_at(offset)].kind == "paragraph"
        is_money = report.text[offset - 1] in SYMBOLS and not any(map(str.isdigit, after[:4]))
        if in_prose and is_money and not named_scale(after, report.words):
            powers.add(0)
    for power, (shift, key) in product((0, 3, 6), _ROUNDED_IN_PROSE.items()):
        rounded = amount.scaleb(power - shift)
        for places in (0, 1, 2) if 1 <= rounded < 100_000 else ():
            mentions = _mentions(report, f"{rounded:,.{places}f}")
            if any(report.words.units[key].match(after) for _, after in mentions):
                powers.add(power)
    return powers


def _mentions(report: Report, number: str) -> list[tuple[int, str]]:
    """Where a number stands in the report, each with the words that follow it."""
    if report.words.decimal_mark == ",":
        number = number.translate(str.maketrans(",.", ".,"))
    return [
        (offset, fold(report.around(offset + len(number), 0, 14)).lstrip())
        for offset in report.find_number(number)
    ]
