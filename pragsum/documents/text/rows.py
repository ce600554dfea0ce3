"""Table rows in plain text."""

import re
from functools import lru_cache

from pragsum.text.sentence_rules import SentenceRules

_NUMBER = re.compile(
    r"""[(+\-–−]{0,2} (?:[A-Z]{0,3}[$£€¥])? [(\-–−]?    # a sign and a currency
        \d[\d.,'’]*+(?<![,.])                           # digits; a stop would end a sentence
        (?:\(\d+\))? \)? (?:[a-z]{1,3}|[%€$£])? \)? \*?  # a unit
        (?:(?<=[\d)%p])[⁰¹²³⁴-⁹⁽⁾]+)?                   # a footnote's mark
      | [-–—−]+ | [Nn]/[Aa] | [Nn]il""",
    re.VERBOSE,
)
_GAP = re.compile(r"\t| {3}")
_GROUPED_NUMBER = re.compile(r"\S+(?: \d{3}\S*)*(?: [%€])?")
_LONGEST_LABEL = 16
_ZEROS = bytes.maketrans(b"123456789", b"000000000")

has_words = re.compile(r"[^\W\d_]{3}").search


def row_cells(line: str, raw: str, rules: SentenceRules) -> list[str] | None:
    """The cells of a line that is plainly a table's row. `raw` has its tabs and wide gaps."""
    shape = line.encode(errors="replace").translate(_ZEROS)
    if " " not in line:
        return [line] if _is_number(shape) else None
    if ("\t" in raw or "   " in raw.strip()) and (cells := _cells_between_gaps(line, raw)):
        return cells
    shapes, numbers = shape.split(b" "), 0
    # A word of letters is no number, unless it is "nil", and would only crowd the cache.
    for last in reversed(shapes):
        if (last.isalpha() and last[1:] != b"il") or not _is_number(last):
            break
        numbers += 1
    if numbers < 2 or len(shapes) - numbers > _LONGEST_LABEL:
        return None
    cells = line.rsplit(" ", numbers)
    if numbers == len(shapes):
        return cells
    label = cells[0]
    is_balanced = line.count("(") == line.count(")") and label.count("(") == label.count(")")
    return cells if is_balanced and label.rpartition(" ")[2] not in rules.connectives else None


@lru_cache(2**12)
def _is_number(shape: bytes) -> bool:
    """With every digit made 0, a report's many numbers have few shapes."""
    return _NUMBER.fullmatch(shape.decode()) is not None


def _cells_between_gaps(line: str, raw: str) -> list[str] | None:
    """Tabs also stand for spaces in prose, so every cell after the label must be a number."""
    cells = [" ".join(cell.split()) for cell in _GAP.split(raw) if cell.strip()]
    numbers = all(
        _NUMBER.fullmatch(cell.partition(" ")[0]) and _GROUPED_NUMBER.fullmatch(cell)
        for cell in cells[1:]
    )
    is_row = numbers and len(cells) > 1 and (len(cells) > 2 or cells[0].count(" ") < 8)
    return cells if is_row and " ".join(cells) == line else None
