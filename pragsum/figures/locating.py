"""Choosing each audited statement among the tables that resemble it.

The outline's candidates come first. Text from a PDF may have a page's title after its table, or
have lost it, so tables that hold a statement's usual rows are candidates too.
"""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from pragsum.figures.model import StatementKind
from pragsum.figures.report import Report
from pragsum.figures.tables.header import Header, heads_columns, title_kinds
from pragsum.figures.tables.pieces import Piece, header_above, pieces_from
from pragsum.figures.tables.rows import Row, with_whole_labels
from pragsum.figures.tables.table import Table, read_table
from pragsum.outline import Span, outline_of

# The labels that show a statement to be whole. It must have the first to be one at all.
_MILESTONES: dict[StatementKind, tuple[str, ...]] = {
    "income_statement": ("any_result", "earnings"),
    "balance_sheet": ("any_equity", "any_assets", "any_liabilities", "equity_total"),
    "cash_flow": ("operating", "investing", "financing", "closing_cash"),
}
_NOT_STATEMENTS = ("notes", "review", "highlights", "letter", "business", "remuneration")
_LEAST_SCORE, _SURE_SCORE = 5.5, 11
_MOST_OUTLINED, _MOST_UNTITLED, _MOST_PIECES = 8, 6, 5
# In characters.
_FOOTER_REACH, _AUDITOR_REACH, _NEIGHBOR_REACH = 500, 2500, 16_000


class Located(NamedTuple):
    table: Table | None
    # Whether the report seems to print the statement, though none may be readable.
    is_printed: bool


def locate(report: Report, kind: StatementKind, income: Table | None = None) -> Located:
    """The group's statements stand together, so the income statement helps to find the others."""
    spans = outline_of(report.document).spans_of(kind)
    near = income.entries[0].row.offset if income else None
    best, best_score = None, _LEAST_SCORE - 0.5
    seen: set[int] = set()
    for offset in chain(_outlined(report, spans, near), _by_usual_rows(report, kind, near)):
        lines = header_above(report, offset)
        if not lines or lines[-1].offset in seen:
            continue
        seen.add(lines[-1].offset)
        table = statement_table(report, kind, lines)
        score = _score(report, kind, table, near) if table else 0
        # Of two that are alike, the later is a subsidiary's or an investee's.
        if score >= best_score + 0.5:
            best, best_score = table, score
        if best and best_score >= _SURE_SCORE and _has_audit_marks(report, best):
            break
    return Located(best, bool(best) or any(_outlined(report, spans, near)))


def _outlined(report: Report, spans: list[Span], near: int | None) -> Iterator[int]:
    """The first row of amounts under each title."""
    starts = report.search.starts
    spans = [span for span in spans if span.entity != "parent"] or spans
    spans.sort(
        key=lambda span: near is not None and abs(starts[span.start] - near) > _NEIGHBOR_REACH
    )
    for span in spans[:_MOST_OUTLINED]:
        rows = chain.from_iterable(map(report.rows_of, range(span.start, span.end)))
        yield from islice((row.offset for row in islice(rows, 40) if row.has_amounts), 1)


def _by_usual_rows(report: Report, kind: StatementKind, near: int | None) -> Iterator[int]:
    """Rows such as "Profit before tax", those first that have a statement's surroundings."""
    offsets: list[int] = []
    for offset in report.search.find(report.words.needles[kind]):
        end = report.text.find("\n", offset, offset + 200)
        is_apart = not offsets or offset - offsets[-1] > 400
        if is_apart and end > 0 and report.text.count("\t", offset - 300, end + 300) > 5:
            offsets.append(offset)

    def promise(offset: int) -> int:
        return (
            2 * report.holds("footer", offset, offset + 3500)
            + 2 * report.holds("auditor", offset - 5000, offset)
            + report.holds("note", offset - 1800, offset)
            + 2 * report.holds(f"{kind}_title", offset - 3000, offset + 2500)
            + 2 * (near is None and report.holds("per_share", offset, offset + 2500))
            + 4 * (near is not None and abs(offset - near) < _NEIGHBOR_REACH)
        )

    for offset in sorted(offsets, key=promise, reverse=True)[:_MOST_UNTITLED]:
        rows = islice(report.rows_from(report.search.starts[report.search.block_at(offset)]), 6)
        yield from islice((row.offset for row in rows if row.has_amounts), 1)


def statement_table(report: Report, kind: StatementKind, lines: list[Row]) -> Table | None:
    """The table under a header, with the pages that complete it as a statement of this kind."""
    header = Header(lines, report)
    pieces = pieces_from(report, lines)
    rows = next(pieces).rows
    if not rows or header.says("interim"):
        return None
    lacking = _lacking(report, _MILESTONES[kind], [*header.captions, *rows])
    following: list[Row] = []
    for piece in islice(pieces, _MOST_PIECES) if lacking else ():
        if not _may_continue(report, kind, header, rows[0], piece):
            break
        following += _body(report, piece)
        if (still := _lacking(report, lacking, following)) != lacking:
            rows, following, lacking = rows + following, [], still
        if not lacking:
            break
    if _MILESTONES[kind][0] in lacking or sum(row.has_amounts for row in rows) < 3:
        return None
    return read_table(header, rows, report.words, has_shares=kind == "income_statement")


def _lacking(report: Report, milestones: tuple[str, ...], rows: list[Row]) -> tuple[str, ...]:
    keys = "\n".join(row.key for row in with_whole_labels(rows, report.words))
    return tuple(name for name in milestones if not report.words.labels[name].search(keys))


def _body(report: Report, piece: Piece) -> list[Row]:
    return [*Header(piece.above, report).captions, *piece.rows]


def _may_continue(
    report: Report, kind: StatementKind, header: Header, first: Row, piece: Piece
) -> bool:
    words = report.words
    titles = [(row, kinds) for row in piece.above if (kinds := title_kinds(row, words))]
    if titles and (
        kind not in titles[-1][1] or words.header["parent_title"].search(titles[-1][0].key)
    ):
        return False
    if any(row.key == first.key for row in piece.rows[:2]):
        return False
    if not heads_columns(piece.above, words):
        return True
    return not set(Header(piece.above, report).column_years()).isdisjoint(header.column_years())


def _score(report: Report, kind: StatementKind, table: Table, near: int | None) -> float:
    """How much of what marks the audited statement this table has; 0 where it can't be that."""
    start, end = table.entries[0].row.offset, table.entries[-1].row.offset
    span = outline_of(report.document).span_at(report.search.block_at(start))
    terms = report.words.header
    heading = "".join(row.key for row in table.header.from_title(kind))
    is_titled = table.header.title(kind) is not None
    has_footer = report.holds("footer", end, end + _FOOTER_REACH)
    if span.part == "appended" or not _is_this_years(report, table, is_titled or has_footer):
        return 0
    if not _is_the_groups(report, kind, table, span) or _is_lookalike(report, kind, table):
        return 0
    lacking = _lacking(report, _MILESTONES[kind], [entry.row for entry in table.entries])
    return (
        3 * is_titled
        + 2 * (span.part == kind)
        + 2 * has_footer
        + 2 * table.has_notes
        + report.holds("auditor", start - _AUDITOR_REACH, start)
        + bool(terms["group"].search(heading))
        + 2 * (near is not None and abs(start - near) < _NEIGHBOR_REACH)
        + 2 * table.proved_share
        + 2
        - 1.5 * len(lacking)
        - 2 * (span.part in _NOT_STATEMENTS and not (is_titled and has_footer))
        - 6 * bool(terms["not_title"].search(heading) and not (has_footer and table.has_notes))
    )


def _has_audit_marks(report: Report, table: Table) -> bool:
    start, end = table.entries[0].row.offset, table.entries[-1].row.offset
    return report.holds("footer", end, end + _FOOTER_REACH) or report.holds(
        "auditor", start - _AUDITOR_REACH, start
    )


def _is_this_years(report: Report, table: Table, is_audited: bool) -> bool:
    latest = table.periods[0]
    is_summary = len(table.periods) > 3 and not table.has_notes
    # A retailer's "2022" can end in January 2023.
    is_old = 0 < latest.year < (report.document.fiscal_year or 0) - is_audited
    return not (is_summary or is_old or (latest.weeks or 52) < 30)


def _is_lookalike(report: Report, kind: StatementKind, table: Table) -> bool:
    """An adjusted statement, or another that starts from the result and goes on from there."""
    labels = report.words.labels
    title = table.header.title(kind)
    is_adjusted = report.words.header["adjusted_title"].search(title.key if title else "") or (
        table.header.says("adjusted") and table.columns.width == len(table.periods)
    )
    if is_adjusted or not table.money:
        return True
    if kind != "income_statement":
        return False
    first = table.money[0].key
    keys = "\n".join(entry.key for entry in table.entries)
    return bool(
        labels["net_profit"].fullmatch(first)
        or labels["attributable"].fullmatch(first)
        or labels["pretax_profit"].search(first)
        or (labels["investing"].search(keys) and labels["financing"].search(keys))
    )


def _is_the_groups(report: Report, kind: StatementKind, table: Table, span: Span) -> bool:
    """The parent company's statement must not stand in where the report has a group."""
    terms, labels = report.words.header, report.words.labels
    if table.header.group_side() is not None and table.columns.width > len(table.periods):
        return True
    title = table.header.title(kind)
    lines = table.header.from_title(kind)
    heading = "".join(row.key for row in lines if not title or row.offset <= title.offset)
    if title and terms["group_title"].search(heading) and not terms["parent_title"].search(heading):
        return True
    is_parents = (
        (span.entity == "parent" and span.part == kind)
        or (title and terms["parent_title"].search(heading))
        or any(terms["parent_only"].search(row.key) for row in table.header.lines)
        or any(labels["parents_line"].search(one.key) and one.amounts[0] for one in table.money)
    )
    if is_parents:
        return not report.holds("group")
    # Only the group's statement has earnings a share.
    if not title or any(entry.measure == "per_share" for entry in table.entries):
        return True
    others = outline_of(report.document).spans_of(kind)
    is_grouped = table.header.says("group") or span.entity == "group"
    return is_grouped or not any(other.entity == "group" for other in others)
