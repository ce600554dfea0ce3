"""Numbers as statements print them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import combinations, pairwise

DASHES = "-‐‑‒–—―−"
SYMBOLS = "$£€¥₹"
CELL = re.compile(
    # A closing bracket alone, as in "(note 5)", ends a label.
    r"(?![^(]*\))"
    rf"(?:(?P<open>[{DASHES}+(]?(?:[A-Z]{{0,2}}[{SYMBOLS}])?[{DASHES}(]?)"
    r"(?P<digits>\d+(?:[.,'’ ]\d+)*|\.\d+)"
    rf"\)?(?:[pPc¢€%]|cts?)?\)?(?P<minus>-?)[*†‡⁰¹²³⁴-⁹]*|[{SYMBOLS}]?(?:[{DASHES}]p?|[nN]il))"
)
_GROUPED = re.compile(rf"[{DASHES}(]?[1-9]\d{{0,2}}(?: \d{{3}})+(?:[.,]\d+)?\)?")
_WELL_FORMED = re.compile(r"(?:0?|[1-9]\d*|[1-9]\d{0,2}(?:,\d\d\d?)*,\d{3})(?:\.\d+)?")
_LAST_GROUP = re.compile(r"\d([.,])(\d+)\D*$")
_NOTE = re.compile(r"\(?[1-9]\d?(?:[.,]\d\d?){0,3}\)?")
_TO_POINT = {
    ".": str.maketrans("'’ ", ",,,"),
    ",": str.maketrans(",.'’ ", ".,,,,"),
}
_MOST_PIECES = 12


def amount(cell: str, decimal_mark: str) -> Decimal | None:
    """A cell's signed value. A dash is zero; None where it is not well formed, as "(1" isn't."""
    match = CELL.fullmatch(cell)
    if not match or cell.count("(") != cell.count(")"):
        return None
    if not match["digits"]:
        return Decimal(0)
    digits = match["digits"].translate(_TO_POINT[decimal_mark])
    if not _WELL_FORMED.fullmatch(digits):
        return None
    value = Decimal(digits.replace(",", ""))
    negative = match["minus"] or any(mark in "(" + DASHES for mark in match["open"])
    return -value if negative else value


def decimal_mark_of(cells: Iterable[str], default: str) -> str:
    votes = Counter({default: 1})
    for cell in cells:
        if match := _LAST_GROUP.search(cell):
            mark, digits = match.groups()
            votes[{".": ",", ",": "."}[mark] if len(digits) == 3 else mark] += 1
        elif "'" in cell or "’" in cell:
            votes["."] += 1
    return votes.most_common(1)[0][0]


def is_note(cell: str) -> bool:
    return bool(_NOTE.fullmatch(cell))


def is_grouped_by_spaces(text: str) -> bool:
    return bool(_GROUPED.fullmatch(text))


def regroupings(pieces: tuple[str, ...], count: int) -> Iterator[tuple[str, ...]]:
    """Every way to read `count` numbers from pieces that spaces may group as well as part."""
    if not count <= len(pieces) <= _MOST_PIECES:
        return
    for cuts in combinations(range(1, len(pieces)), count - 1):
        cells = tuple(" ".join(pieces[a:b]) for a, b in pairwise((0, *cuts, len(pieces))))
        if all(
            is_grouped_by_spaces(cell) if " " in cell else not re.match(r"0\d", cell)
            for cell in cells
        ):
            yield cells


def agree(one: Decimal, other: Decimal) -> bool:
    """Equal but for rounding in the last printed digit."""
    difference = one - other
    return abs(difference) <= Decimal(1).scaleb(int(difference.as_tuple().exponent))
