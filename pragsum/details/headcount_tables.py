"""Headcounts in tables: a row of their own, or the total under a caption."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pragsum.details.headcounts import Headcount, Strength, parse_count, words_of
from pragsum.documents.metadata.dates import YEAR
from pragsum.documents.paragraphs import on_one_line
from pragsum.documents.search import SearchableDocument
from pragsum.text.folding import fold

_CELL = r"(?:\d{1,3}(?:[,.'’]\d{3})+|\d{1,6}(?:[.,]\d\d?)?|[-–—])"
_ROW = re.compile(rf"(?P<label>(?:.*?\D)??)(?:^|\s)(?P<cells>{_CELL}(?:\s{_CELL})*)")
_SPACED_THOUSANDS = re.compile(r"(?<=\t)(\d{1,3}) (\d{3})(?=\t|$)")
_YEAR = re.compile(rf"(?<!\d){YEAR}")
# In blocks.
_MOST_HEADER_LINES, _MOST_ROWS, _LINES_ABOVE = 14, 40, 4
_LONGEST_LABEL = 130
_ROUNDING = 0.1


class _Row(NamedTuple):
    block: int
    label: str
    cells: list[str]


def table_headcounts(report: SearchableDocument) -> Iterator[Headcount]:
    words = words_of(report.document.language)
    for index in dict.fromkeys(map(report.block_at, report.find(words.data["needles"]))):
        text = fold(report.blocks[index].text)[-2 * _LONGEST_LABEL :]
        caption = words["captions"].search(text)
        if caption is None or words["not_own"].search(text, max(0, caption.start() - 30)):
            continue
        is_statement = text.endswith(".") and any(map(str.isdigit, text[caption.end() :]))
        if is_statement:
            continue
        if count := _headcount_at(report, index):
            yield count
        elif _row(index, text) is None:
            yield Headcount(Strength.UNREAD, 0, report.starts[index], text)


def _headcount_at(report: SearchableDocument, caption: int) -> Headcount | None:
    words = words_of(report.document.language)
    if not (rows := list(_rows(report, caption))):
        return None
    header = _lines(report, caption - _LINES_ABOVE, rows[0].block)
    is_own_row = rows[0].block == caption
    if is_own_row and (len(rows[0].cells) == 1 or words["other_tables"].search(header)):
        return None
    column = _this_years_column(report, rows[0], header)
    first = caption - (_MOST_HEADER_LINES if is_own_row else 1)
    own_header = words["costs"].split(_lines(report, first, rows[0].block))[-1]
    scale = 1000 if words["thousands"].search(own_header) and _value(rows[0], 0, 1) < 1000 else 1
    values = [_value(row, column, scale) for row in rows]
    is_bare = [not row.label.strip() or words["total"].search(row.label) for row in rows]
    is_lone = len(rows) == 1 and "\t" not in report.blocks[caption].text
    place = 0 if is_own_row or is_lone else _total(values, list(map(bool, is_bare)))
    if place is None:
        return None
    shown = (report.blocks[index].text for index in dict.fromkeys([caption, rows[place].block]))
    text = " … ".join(on_one_line(line[-2 * _LONGEST_LABEL :]) for line in shown)
    return Headcount(Strength.TABULATED, values[place], report.starts[rows[place].block], text)


def _lines(report: SearchableDocument, first: int, last: int) -> str:
    blocks = report.blocks[max(0, first) : last + 1]
    return fold("\n".join(block.text[-_LONGEST_LABEL:] for block in blocks))


def _rows(report: SearchableDocument, caption: int) -> Iterator[_Row]:
    """The rows of numbers from a caption on, up to the prose or the table of costs after them."""
    costs = words_of(report.document.language)["costs"]
    last_row = None
    for index, block in enumerate(report.blocks[caption : caption + _MOST_ROWS], caption):
        text = fold(block.text)
        if index > caption and (costs.search(text) or len(text) > _LONGEST_LABEL):
            return
        if row := _row(index, text):
            last_row = index
            yield row
        elif last_row is None:
            if index - caption > _MOST_HEADER_LINES:
                return
        elif _YEAR.search(text) or index - last_row > 2:
            return


def _row(index: int, text: str) -> _Row | None:
    if text.count("\t") > 1 and "," not in text:
        text = _SPACED_THOUSANDS.sub(r"\1,\2", text)
    if len(text) > 2 * _LONGEST_LABEL or not (row := _ROW.fullmatch(text)):
        return None
    cells = row["cells"].split()
    years = sum(1 for cell in cells if _YEAR.fullmatch(cell))
    is_header = years and len(_YEAR.findall(text)) >= min(2, len(cells))
    is_row = not is_header and (len(cells) > 1 or "\t" in text)
    return _Row(index, row["label"], cells) if is_row else None


def _this_years_column(report: SearchableDocument, row: _Row, header: str) -> int:
    """The first, unless the years run upwards or the last adds up the others."""
    *parts, last = (_value(row, column, 1) for column in range(len(row.cells)))
    if sum(map(bool, parts)) > 1 and sum(parts) == last:
        return -1
    above = reversed(report.blocks[max(0, row.block - _MOST_ROWS) : row.block])
    lines = (_YEAR.findall(block.text) for block in above if len(block.text) < _LONGEST_LABEL)
    years = next((each for each in lines if len(each) == len(row.cells)), _YEAR.findall(header))
    years = years[-len(row.cells) :]
    is_rising = len(years) == len(row.cells) > 1 and years == sorted(set(years))
    return -1 if is_rising and int(years[-1]) == report.document.fiscal_year else 0


def _value(row: _Row, column: int, scale: int) -> int:
    cell = row.cells[column]
    return parse_count(cell, None, scale) if cell[0].isdigit() else 0


def _total(values: list[int], is_bare: list[bool]) -> int | None:
    """The place of the last row that adds up all those before it.

    One with no label, or labelled as a total, may be a little off, as averages are rounded.
    """
    total = None
    # The sum of all rows so far, and that of those since the last subtotal.
    whole = group = 0
    for place, value in enumerate(values):
        is_close = is_bare[place] and abs(value - whole) <= _ROUNDING * whole
        if value and (is_close or (value == whole and place > 1)):
            total, whole, group = place, value, 0
        elif value == group and is_bare[place]:
            group = 0
        else:
            whole, group = whole + value, group + value
    return total
