"""Where a table starts and ends. One that runs over several pages comes in pieces."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pragsum.figures.tables.header import heads_columns, is_sentence, title_kinds
from pragsum.figures.tables.report import Report
from pragsum.figures.tables.rows import Row

_MOST_ROWS = 160
# A stretch without amounts that is longer than this, in lines or in characters, ends all tables.
_LONGEST_GAP, _LONGEST_GAP_TEXT = 45, 1800


class Piece(NamedTuple):
    """The lines without amounts that interrupt a table, and the rows down to the next such."""

    above: list[Row]
    rows: list[Row]


def header_above(report: Report, offset: int) -> list[Row] | None:
    """The lines that head the table which has a row at this offset."""
    gap: list[Row] = []
    for row in islice(report.rows_above(offset), _MOST_ROWS):
        if not row.has_amounts:
            gap.insert(0, row)
        if row.has_amounts or _is_too_long(gap):
            if heads_columns(gap, report.words):
                return gap
            if _is_too_long(gap) or any(title_kinds(line, report.words) for line in gap):
                return None
            gap = []
    return gap if heads_columns(gap, report.words) else None


def pieces_from(report: Report, header: list[Row]) -> Iterator[Piece]:
    piece = Piece(header, [])
    gap: list[Row] = []
    for row in islice(report.rows_from(header[-1].offset + 1), 3 * _MOST_ROWS):
        if not row.has_amounts:
            gap.append(row)
            if _is_too_long(gap):
                break
            continue
        if gap and _interrupts(gap, report):
            yield piece
            piece, gap = Piece(gap, []), []
        piece.rows.extend([*gap, row])
        gap = []
    # A last line may have one small amount, which looks like a note's number.
    piece.rows.extend(row for row in gap[:1] if row.key and len(row.cells) == 1)
    yield piece


def _interrupts(gap: list[Row], report: Report) -> bool:
    words = report.words
    return heads_columns(gap, words) or any(
        title_kinds(row, words)
        or (is_sentence(row) and not words.header["share_capital"].search(row.key))
        for row in gap
    )


def _is_too_long(gap: list[Row]) -> bool:
    return len(gap) > _LONGEST_GAP or sum(len(row.text) for row in gap) > _LONGEST_GAP_TEXT
