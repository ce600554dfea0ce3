"""Finding the audited income statement among the tables that resemble it.

The search starts from a result's row and works up to the header, because text from a PDF often
has a page's title after its table, or has lost it as a running head.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, takewhile

from pragsum.figures.columns import Columns, read_columns
from pragsum.figures.rows import Row, is_data, joined, rows_in
from pragsum.figures.search import Report
from pragsum.figures.years import years_in
from pragsum.text.patterns import Terms

_MOST_ATTEMPTS = 6
_PROMISE_MARGIN = 3
_MOST_ROWS = 70
_MOST_LINES_WITHOUT_NUMBERS = 16
# In characters.
_LONGEST_HEADER = 700
_LONGEST_HEADER_LINE = 330
_STATEMENT_REACH = 3500
_SENTENCE = re.compile(r".{40,}[^\W\d]{4}\.$")
_ROW_END = re.compile(r"[\d)–—-][\t ][-–−($€£]*(?!(?:19|20)\d\d\n)[\d–—-][\d.,'’]*\)?\n")
_ENDS_IN_AMOUNTS = re.compile(
    r"[^\n\t.]{0,110}?(?: ?\.){0,150}+[\t\n ][-–−($€£ ]*\d[\d.,'’]*\)?[\t ][-–—−($€£\d]"
)


@dataclass(frozen=True, slots=True)
class Statement:
    header: tuple[Row, ...]
    # From the line after the years on, so captions are in both. Not every row has numbers.
    rows: tuple[Row, ...]
    columns: Columns

    @property
    def heading(self) -> str:
        return " ".join(row.text for row in self.header)

    @property
    def top(self) -> str:
        """The heading and the first amounts, one of which names the currency."""
        return " ".join([self.heading, *(cell for row in self.rows[:8] for cell in row.cells)])


def income_statements(report: Report) -> Iterator[Statement]:
    """The likeliest first."""
    terms = report.words.statement
    anchors: list[int] = []
    for offset in report.find(terms.data["needles"]):
        is_apart = not anchors or offset - anchors[-1] > 300
        if is_apart and _is_inner_row(report.text, offset):
            anchors.append(offset)
    ranked = sorted((-_promise(report, anchor, terms), anchor) for anchor in anchors)
    seen: set[int] = set()
    for demerit, anchor in ranked[:_MOST_ATTEMPTS]:
        # Where the statement itself can't be read, a note's table must not take its place.
        if demerit > ranked[0][0] + _PROMISE_MARGIN:
            break
        index = report.block_at(anchor)
        header, above = _rows_above(report, index, terms)
        if not header or header[0].offset in seen:
            continue
        seen.add(header[0].offset)
        rows = _until_end(report, above, index, terms)
        header += takewhile(lambda row: not is_data(row), above)
        if columns := read_columns(header, rows, report):
            statement = Statement(tuple(header), tuple(rows), columns)
            if _is_statutory(report, anchor, statement, demerit == ranked[0][0]):
                yield statement


def _is_inner_row(text: str, offset: int) -> bool:
    """Notes and other statements start from a result; the income statement arrives at it."""
    return bool(_ENDS_IN_AMOUNTS.match(text, offset)) and (
        len(_ROW_END.findall(text, max(0, offset - 400), offset)) > 1
    )


def _promise(report: Report, anchor: int, terms: Terms) -> int:
    """How much of what surrounds an audited statement surrounds this row."""
    start, end = anchor - _STATEMENT_REACH, anchor + _STATEMENT_REACH
    return (
        2 * _is_audited(report, anchor, terms)
        + 2 * report.holds(terms.data["auditor_needles"], start - 1500, anchor)
        + 2 * report.holds(terms.data["title_needles"], start, anchor)
        + 2 * report.holds(terms.data["share_needles"], anchor, anchor + 2500)
        + report.holds(terms.data["next_needles"], anchor, end + 1500)
        + report.holds(terms.data["cost_needles"], anchor - 1500, anchor)
        + 2 * report.holds(terms.data["result_needles"], anchor + 20, anchor + 600)
        + report.holds(terms.data["note_needles"], anchor - 1800, anchor)
    )


def _is_audited(report: Report, anchor: int, terms: Terms) -> bool:
    return report.holds(terms.data["footer_needles"], anchor, anchor + _STATEMENT_REACH)


def _rows_above(report: Report, index: int, terms: Terms) -> tuple[list[Row], list[Row]]:
    """The header of the table that holds a block, and the rows between the two."""
    rows: list[Row] = []
    header: list[Row] = []
    for row in chain.from_iterable(
        reversed(rows_in(report, n)) for n in range(index - 1, max(-1, index - 2 * _MOST_ROWS), -1)
    ):
        if header:
            is_prose = len(row.text) > _LONGEST_HEADER_LINE or _SENTENCE.match(row.text)
            if is_data(row) or is_prose or header[0].offset - row.offset > _LONGEST_HEADER:
                break
        elif is_data(row) or not (years_in(row.text) or terms["last_year"].search(row.key)):
            rows.append(row)
            if len(rows) > _MOST_ROWS or len(row.text) > _LONGEST_HEADER_LINE:
                break
            continue
        # A title's first word, such as "Consolidated", may have a line to itself.
        if len(header) > 1 and terms["title"].search(header[-1].key):
            if terms["group"].fullmatch(row.key) or terms["parent"].fullmatch(row.key):
                header.append(row)
            break
        header.append(row)
    return header[::-1], rows[::-1]


def _until_end(report: Report, above: list[Row], index: int, terms: Terms) -> list[Row]:
    below = chain.from_iterable(rows_in(report, n) for n in range(index, len(report.blocks)))
    rows: list[Row] = []
    without_numbers = 0
    has_earnings = False
    for row in joined(chain(above, below), terms):
        is_below = row.offset > report.starts[index]
        is_new_table = has_earnings and not is_data(row) and years_in(" ".join(row.cells))
        if is_below and (is_new_table or terms["next_title"].match(row.key)):
            break
        if is_below and is_data(row) and terms["diluted"].search(row.key):
            has_earnings = True
        rows.append(row)
        without_numbers = 0 if is_data(row) else without_numbers + 1 + len(row.text) // 100
        has_ended = is_below and without_numbers > _MOST_LINES_WITHOUT_NUMBERS
        if has_ended or len(rows) > len(above) + _MOST_ROWS:
            break
    return _before_another(rows, terms)


def _before_another(rows: list[Row], terms: Terms) -> list[Row]:
    """Under a title, the first row again starts another statement, and not a second page."""
    first = title = None
    for place, row in enumerate(rows):
        if not is_data(row):
            title = place if first and terms["title"].search(row.key) else title
        elif title and row.key == first:
            return rows[:title]
        else:
            first, title = first or row.key, None
    return rows


def _is_statutory(report: Report, anchor: int, statement: Statement, is_likeliest: bool) -> bool:
    """Whether it is this year's and the group's, and no adjusted or summarized version."""
    terms, columns = report.words.statement, statement.columns
    top = statement.header[0].offset
    heading = "".join(row.key for row in statement.header)
    has_notes = bool(terms["note"].search(heading))
    is_audited = _is_audited(report, anchor, terms) or report.holds(
        terms.data["auditor_needles"], top - 1500, top + 500
    )
    # A retailer's "2022" can end in January 2023.
    if 0 < columns.latest_year < (report.document.fiscal_year or 0) - is_audited:
        return False
    if columns.width == columns.periods and terms["adjusted_heading"].search(heading):
        return False
    # Only the group's statement has earnings a share.
    has_earnings = any(terms["per_share"].search(row.key) for row in statement.rows)
    is_parents = terms["parent_title"].search(heading)
    if has_earnings and is_audited and has_notes and not is_parents:
        return True
    if terms["not_title"].search(heading) or (columns.periods > 3 and not has_notes):
        return False
    if not terms["title"].search(heading):
        return has_earnings and (is_audited or has_notes)
    if (terms["group_title"].search(heading) and not is_parents) or columns.group_side is not None:
        return has_earnings or is_audited or has_notes or is_likeliest
    if has_earnings and not is_parents:
        return True
    return not report.holds(terms.data["group_needles"])
