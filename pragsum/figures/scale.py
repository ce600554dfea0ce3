"""Whether a statement's amounts are in units, thousands, millions or some other scale."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import product

from pragsum.figures.currency import named_currencies
from pragsum.figures.currency_marks import ANY_MARK, MARK_OR_SYMBOL
from pragsum.figures.tables.header import is_sentence, title_kinds
from pragsum.figures.tables.report import Report
from pragsum.figures.tables.rows import Row
from pragsum.figures.tables.table import Table
from pragsum.figures.vocabulary import Vocabulary, squeeze
from pragsum.text.folding import fold
from pragsum.text.numbers import CURRENCY_SIGNS

_MONEY = rf"(?:[{CURRENCY_SIGNS}]|{ANY_MARK})"
# Not after a group of digits, though it may be after a year.
_STARTS_NUMBER = r"(?<!\d)(?<!\d[,.])(?<!(?<!\d{3})\d\s)"
_MARKS = {
    3: re.compile(rf"{_STARTS_NUMBER}000(?!\d)|(?<![A-Za-z])[TKk] ?{_MONEY}|{_MONEY} ?[kK]\b"),
    6: re.compile(
        rf"{_MONEY} ?['’‘]?(?:[mM][nM]?|[mM]i(?:ll?|o))(?![a-ln-z])|(?<![A-Za-z])[Mm]{_MONEY}"
        rf"|{_STARTS_NUMBER}000[,.'’]000(?!\d)"
    ),
    9: re.compile(rf"{_MONEY} ?['’‘]?[bB]n\b|[{CURRENCY_SIGNS}] ?B\b"),
}
_WORDS = {3: "thousands", 5: "lakhs", 6: "millions", 7: "crores", 9: "billions"}
_MULTIPLES = {1: "tens", 2: "hundreds"}
_ROUNDED_IN_PROSE = {6: "million_suffix", 9: "billions"}
_AFTER_IN = re.compile(r"(?:^\W*|\()[Ii]n ([a-z]+)")
# A statement with no amount as large as this is not taken to be in whole units.
_LEAST_UNSCALED = 20_000
_MOST_SCALES_ELSEWHERE = 3
_LONGEST_UNIT_LINE = 120


def named_scale(text: str, words: Vocabulary) -> int | None:
    """The power of ten that a text names first."""
    folded = words.units["share_counts"].sub("", fold(text))
    matches = [(words.units[key].search(folded), power) for power, key in _WORDS.items()]
    matches += [(mark.search(text), power) for power, mark in _MARKS.items()]
    found = [(match.start(), -power) for match, power in matches if match]
    if not found:
        return None
    start, power = min(found)
    times = (n for n, key in _MULTIPLES.items() if words.units[key].search(folded, 0, start))
    return next(times, 0) - power


def inferred_scale(report: Report, table: Table, heading: Sequence[Row]) -> int | None:
    """For a header that names none: the scale at which the prose gives the table's amounts."""
    amounts = [abs(entry.amounts[0]) for entry in table.money if entry.amounts[0]]
    totals = [abs(entry.amounts[0]) for entry in table.money if entry.terms and entry.amounts[0]]
    probes = dict.fromkeys([*amounts[:1], *totals[-4:]])
    votes = Counter(power for amount in probes for power in _powers_in_prose(report, amount))
    if votes:
        power, count = votes.most_common(1)[0]
        return power if 3 * count >= 2 * votes.total() else None
    is_large = max(amounts, default=0) >= _LEAST_UNSCALED
    return 0 if is_large and _may_be_whole(report, table, heading) else None


def _may_be_whole(report: Report, table: Table, heading: Sequence[Row]) -> bool:
    """Only with no word of a scale anywhere near, be it a known word or not."""
    words = report.words
    start, end = table.header.lines[0].offset, table.entries[-1].row.offset
    captions = [entry.row.text for entry in table.entries if not entry.amounts]
    near = [report.search.around(start, 200, 0), *captions, report.search.around(end, 0, 300)]
    if named_scale(" ".join(near), words) or any(_has_unknown_scale(row, words) for row in heading):
        return False
    if any("$" in row.text or named_currencies(row.text, words) for row in heading):
        return True
    return len(report.search.find(words.needles["scale"])) <= _MOST_SCALES_ELSEWHERE


def _has_unknown_scale(row: Row, words: Vocabulary) -> bool:
    """Any word that is not known, in a line that names the unit."""
    unit_starts = MARK_OR_SYMBOL.search(row.text)
    if title_kinds(row, words) or is_sentence(row) or len(row.text) > _LONGEST_UNIT_LINE:
        # Only the word that follows the currency can be told from the rest.
        text = " ".join(row.text[unit_starts.start() :].split()[:2]) if unit_starts else ""
    elif unit_starts or named_currencies(row.text, words) or _AFTER_IN.search(row.text):
        text = row.text
    else:
        return False
    text = fold(MARK_OR_SYMBOL.sub(" ", text))
    for code in words.currencies.data:
        text = words.units.compile(rf"(?:{words.currencies.source(code)})s?").sub(" ", text)
    key = words.header["unit_aside"].sub("", squeeze(text))
    return not words.header["heading_words"].fullmatch(key)


def _powers_in_prose(report: Report, amount: Decimal) -> set[int]:
    powers = set()
    blocks = report.document.blocks
    for offset, after in _mentions(report, f"{amount:,}") if amount >= _LEAST_UNSCALED else []:
        in_prose = blocks[report.search.block_at(offset)].kind == "paragraph"
        is_money = report.text[offset - 1] in CURRENCY_SIGNS and not any(
            map(str.isdigit, after[:4])
        )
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
        (offset, fold(report.search.around(offset + len(number), 0, 14)).lstrip())
        for offset in report.find_number(number)
    ]
