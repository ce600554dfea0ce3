"""Table rows in plain text."""

import re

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

has_words = re.compile(r"[^\W\d_]{3}").search


def row_cells(line: str, raw: str, rules: SentenceRules) -> list[str] | None:
    """The cells of a line that is plainly a table's row. `raw` has its tabs and wide gaps."""
    words = line.split(" ")
    start = len(words)
    if start == 1:
        return words if _NUMBER.fullmatch(line) else None
    while start and _NUMBER.fullmatch(words[start - 1]):
        start -= 1
    if ("\t" in raw or "   " in raw.strip()) and (cells := _cells_between_gaps(line, raw)):
        return cells
    if start == 0:
        return words
    if len(words) - start < 2 or start > _LONGEST_LABEL or words[start - 1] in rules.connectives:
        return None
    label = " ".join(words[:start])
    if line.count("(") != line.count(")") or label.count("(") != label.count(")"):
        return None
    return [label, *words[start:]]


def _cells_between_gaps(line: str, raw: str) -> list[str] | None:
    """Tabs also stand for spaces in prose, so every cell after the label must be a number."""
    cells = [" ".join(cell.split()) for cell in _GAP.split(raw) if cell.strip()]
    numbers = all(
        _NUMBER.fullmatch(cell.partition(" ")[0]) and _GROUPED_NUMBER.fullmatch(cell)
        for cell in cells[1:]
    )
    is_row = numbers and len(cells) > 1 and (len(cells) > 2 or cells[0].count(" ") < 8)
    return cells if is_row and " ".join(cells) == line else None
