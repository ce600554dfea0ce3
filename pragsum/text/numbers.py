"""Numbers in digits, as tables and prose print them."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

DASHES = "-‐‑‒–—―−"
CURRENCY_SIGNS = "$£€¥₹"
# Anything that a column of numbers may hold, such as "(1,204)", "4.5p" or "US$ 12m". It tells
# tables from prose, and is too loose to give a value.
AMOUNT = re.compile(r"\W{0,4}(?:[A-Z]{1,3}\W{0,2})?\d[\d\W]{0,24}(?:[^\W\d]{1,3}\W{0,3})?")
# A cell that has a value: a number with its sign, unit and footnote mark, or a dash for zero.
CELL = re.compile(
    # A closing bracket alone, as in "(note 5)", ends a label.
    r"(?![^(]*\))"
    rf"(?:(?P<open>[{DASHES}+(]?(?:[A-Z]{{0,2}}[{CURRENCY_SIGNS}])?[{DASHES}(]?)"
    r"(?P<digits>\d+(?:[.,'’ ]\d+)*|\.\d+)"
    r"\)?(?:[pPc¢€%]|cts?)?\)?(?P<minus>-?)(?:[*†‡⁰¹²³⁴-⁹⁽⁾]|(?<=[⁰¹²³⁴-⁹⁾]),)*"
    rf"|[{CURRENCY_SIGNS}]?(?:[{DASHES}]p?|[nN]il))"
)
# Groups of two digits are India's, as in 1,48,312.
_WELL_FORMED = re.compile(r"(?:0?|[1-9]\d*|[1-9]\d{0,2}(?:,\d\d\d?)*,\d{3})(?:\.\d+)?")
_LAST_GROUP = re.compile(r"\d([.,])(\d+)\D*$")
_OTHER_MARK = {".": ",", ",": "."}
_TO_ENGLISH_MARKS = {
    ".": str.maketrans("'’ ", ",,,"),
    ",": str.maketrans(",.'’ ", ".,,,,"),
}


def parse_cell(cell: str, decimal_mark: str) -> Decimal | None:
    """A cell's signed value. A dash is zero; None where it is not well formed, as "(1" isn't."""
    match = CELL.fullmatch(cell)
    if not match or cell.count("(") != cell.count(")"):
        return None
    if not match["digits"]:
        return Decimal(0)
    digits = match["digits"].translate(_TO_ENGLISH_MARKS[decimal_mark])
    if not _WELL_FORMED.fullmatch(digits):
        return None
    is_negative = match["minus"] or any(mark in "(" + DASHES for mark in match["open"])
    return -_value(digits) if is_negative else _value(digits)


def parse_prose_digits(digits: str, usual_mark: str) -> Decimal:
    """An unsigned number alone. `usual_mark` decides only where its own marks can't: "1,234"."""
    marks = re.findall("[.,]", digits)
    if not marks:
        return _value(digits.translate(_TO_ENGLISH_MARKS["."]))
    whole, mark, last = re.sub("['’ ]", "", digits).rpartition(marks[-1])
    is_grouping = len(marks) > 1 or (mark != usual_mark and whole.strip("0") != "")
    is_whole = is_grouping and len(last) == 3 and len(set(marks)) == 1
    return _value(whole.replace(".", ",") + ("," if is_whole else ".") + last)


def parse_typed_number(text: str) -> float | None:
    """A finite number as people type it: with a decimal point or comma, and no grouping."""
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def decimal_mark_of(cells: Iterable[str], default: str) -> str:
    """The decimal mark that most of a table's cells point to."""
    votes = Counter({default: 1})
    for cell in cells:
        if match := _LAST_GROUP.search(cell):
            mark, digits = match.groups()
            votes[_OTHER_MARK[mark] if len(digits) == 3 else mark] += 1
        elif "'" in cell or "’" in cell:
            votes["."] += 1
    return votes.most_common(1)[0][0]


def _value(english_digits: str) -> Decimal:
    return Decimal(english_digits.replace(",", ""))
