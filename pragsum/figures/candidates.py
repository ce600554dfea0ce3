"""The tables that may be a statement, each with the pages that complete it.

The outline's come first. Text from a PDF may have a page's title after its table, or have lost it,
so tables that hold a statement's usual rows are candidates too.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from pragsum.figures.model import StatementKind
from pragsum.figures.tables.header import TITLES, Header, heads_columns, title_kinds
from pragsum.figures.tables.pieces import Piece, header_above, pieces_from
from pragsum.figures.tables.report import Report
from pragsum.figures.tables.rows import Row, with_whole_labels
from pragsum.outline import outline_of

# The labels that show a statement to be whole. It must have the first to be one at all.
_MILESTONES: dict[StatementKind, tuple[str, ...]] = {
    "income_statement": ("any_result", "earnings"),
    "balance_sheet": ("any_equity", "any_assets", "any_liabilities", "equity_total"),
    "cash_flow": ("operating", "investing", "financing", "closing_cash"),
}
_ROW_END = re.compile(r"[\t ]\(?[-–−$€£]*\d[\d.,'’]*\)?\n")
_MOST_LACKING = 2
_MOST_OUTLINED, _MOST_UNTITLED, _MOST_PIECES = 8, 5, 5
# In characters: how far apart a group's statements stand.
NEIGHBOR_REACH = 16_000


class Candidate(NamedTuple):
    header: Header
    rows: list[Row]
    # How many of a whole statement's parts it lacks.
    lacking: int


def candidates(report: Report, kind: StatementKind, near: int | None) -> Iterator[Candidate]:
    """`near` is the offset of the income statement, where that is known."""
    seen: set[int] = set()
    for offset in chain(outlined_rows(report, kind, near), _usual_rows(report, kind, near)):
        lines = header_above(report, offset)
        if lines and lines[-1].offset not in seen:
            seen.add(lines[-1].offset)
            if candidate := _under(report, kind, lines):
                yield candidate


def outlined_rows(report: Report, kind: StatementKind, near: int | None) -> Iterator[int]:
    """The offset of the first row of amounts under each title."""
    starts = report.search.starts
    spans = outline_of(report.document).spans_of(kind)
    spans = [span for span in spans if span.entity != "parent"] or spans
    spans.sort(
        key=lambda span: near is not None and abs(starts[span.start] - near) > NEIGHBOR_REACH
    )
    for span in spans[:_MOST_OUTLINED]:
        rows = chain.from_iterable(map(report.rows_of, range(span.start, span.end)))
        yield from islice((row.offset for row in islice(rows, 40) if row.has_amounts), 1)


def _usual_rows(report: Report, kind: StatementKind, near: int | None) -> Iterator[int]:
    """Rows such as "Profit before tax", those first that have a statement's surroundings."""
    offsets: list[int] = []
    for offset in report.search.find(report.words.needles[kind]):
        is_apart = not offsets or offset - offsets[-1] > 400
        if is_apart and len(_ROW_END.findall(report.text, max(0, offset - 300), offset + 400)) > 3:
            offsets.append(offset)

    def promise(offset: int) -> int:
        return (
            2 * report.holds("footer", offset, offset + 3500)
            + 2 * report.holds("auditor", offset - 5000, offset)
            + report.holds("note", offset - 1800, offset)
            + 2 * report.holds(f"{kind}_title", offset - 3000, offset + 2500)
            + 2 * (near is None and report.holds("per_share", offset, offset + 2500))
            + 4 * (near is not None and abs(offset - near) < NEIGHBOR_REACH)
        )

    for offset in sorted(offsets, key=promise, reverse=True)[:_MOST_UNTITLED]:
        rows = islice(report.rows_from(report.search.starts[report.search.block_at(offset)]), 6)
        yield from islice((row.offset for row in rows if row.has_amounts), 1)


def _under(report: Report, kind: StatementKind, lines: list[Row]) -> Candidate | None:
    header = Header(lines, report)
    pieces = pieces_from(report, lines)
    rows = next(pieces).rows
    if not rows or _starts_from_result(report, kind, rows) or header.says("interim"):
        return None
    lacking = _lacking(report, _MILESTONES[kind], [*header.captions, *rows])
    following: list[Row] = []
    for piece in islice(pieces, _MOST_PIECES) if lacking else ():
        if not _may_continue(report, kind, header, rows[0], piece):
            break
        following += [*Header(piece.above, report).captions, *piece.rows]
        if (still := _lacking(report, lacking, following)) != lacking:
            rows, following, lacking = rows + following, [], still
        if not lacking:
            break
    is_partial = _MILESTONES[kind][0] in lacking or len(lacking) > _MOST_LACKING
    is_cash_flow = not _lacking(report, ("investing", "financing"), rows)
    if (
        is_partial
        or (is_cash_flow and kind != "cash_flow")
        or sum(row.has_amounts for row in rows) < 3
    ):
        return None
    return Candidate(header, rows, len(lacking))


def _lacking(report: Report, milestones: tuple[str, ...], rows: list[Row]) -> tuple[str, ...]:
    keys = "\n".join(row.key for row in with_whole_labels(rows, report.words))
    return tuple(name for name in milestones if not report.words.labels[name].search(keys))


def _may_continue(
    report: Report, kind: StatementKind, header: Header, first: Row, piece: Piece
) -> bool:
    words = report.words
    titles = [(row.key, kinds) for row in piece.above if (kinds := title_kinds(row, words))]
    if titles and (kind not in titles[-1][1] or words.header["parent_title"].search(titles[-1][0])):
        return False
    if first.key and any(row.key == first.key for row in piece.rows[:2]):
        return False
    if not heads_columns(piece.above, words):
        return True
    if titles and not header.title(kind) and any(map(header.title, TITLES)):
        return False
    return not set(Header(piece.above, report).column_years()).isdisjoint(header.column_years())


def _starts_from_result(report: Report, kind: StatementKind, rows: list[Row]) -> bool:
    """Other statements and notes do. The income statement arrives at it."""
    labels = report.words.labels
    first = next(row.key for row in rows if row.has_amounts or row is rows[-1])
    return kind == "income_statement" and bool(
        labels["net_profit"].fullmatch(first)
        or labels["attributable"].fullmatch(first)
        or labels["pretax_profit"].search(first)
    )
