"""Choosing each audited statement among the tables that resemble it."""

from collections.abc import Sequence
from itertools import islice, takewhile

from pragsum.figures.candidates import NEIGHBOR_REACH, Candidate, candidates
from pragsum.figures.definitions import lines_of
from pragsum.figures.model import StatementKind
from pragsum.figures.tables.header import Header, title_kinds
from pragsum.figures.tables.report import Report
from pragsum.figures.tables.table import Table, read_table
from pragsum.figures.vocabulary import squeeze
from pragsum.outline import Span, outline_of

_NOT_STATEMENTS = ("notes", "review", "highlights", "letter", "business", "remuneration")
# A score counts the marks of an audited statement. These are the weights of those that show only
# once the table is read: its sums, a column of notes, and an amount in common with another.
_PROVED, _NOTES, _TIED = 2, 2, 6
_LEAST_SCORE, _SURE_SCORE = 5.5, 11
_LEAST_UNTITLED_MARKS = -3
_LEAST_PROVED_SHARE, _UNTITLED_PROVED_SHARE = 0.25, 0.8
# In characters.
_FOOTER_REACH, _AUDITOR_REACH, _SIGNATURE_REACH = 500, 2500, 400
_MOST_NAME_WORDS = 7
_ROWS_TO_FOOT, _ROWS_OF_NEXT_TABLE = 8, 80


def locate(report: Report, kind: StatementKind, others: Sequence[Table]) -> Table | None:
    """The group's statements stand together and share amounts, so `others` help to find it."""
    near = others[0].entries[0].row.offset if others else None
    best, to_beat = None, _LEAST_SCORE
    for candidate in candidates(report, kind, near):
        is_near = near is not None and abs(candidate.rows[0].offset - near) < NEIGHBOR_REACH
        score = _marks(report, kind, candidate) + 2 * is_near
        has_shares = kind == "income_statement"
        may_be_untitled = has_shares and not best and _is_whole_with_notes(candidate, score)
        if score + _PROVED + _NOTES + _TIED * is_near < to_beat and not may_be_untitled:
            continue
        table = read_table(candidate.header, candidate.rows, report.words, has_shares=has_shares)
        if not table or not _may_be_audited(report, kind, candidate, table):
            continue
        is_tied = is_near and any(map(table.is_tied_to, others))
        score += _PROVED * table.proved_share + _NOTES * table.has_notes + _TIED * is_tied
        score -= 4 * (has_shares and not _reaches_a_result(report, table))
        if may_be_untitled and _runs_down_to_shares(report, table):
            score = max(score, _LEAST_SCORE)
        if score >= to_beat:
            # Of two that are alike, the later is a subsidiary's or an investee's.
            best, to_beat = table, score + 0.5
            is_vouched = is_tied if others else _has_audit_marks(report, candidate)
            if is_vouched and score >= _SURE_SCORE + _TIED * is_tied:
                break
    return best


def _is_whole_with_notes(candidate: Candidate, score: float) -> bool:
    return (
        score >= _LEAST_UNTITLED_MARKS and not candidate.lacking and candidate.header.says("note")
    )


def _runs_down_to_shares(report: Report, table: Table) -> bool:
    """No note goes from revenue to earnings a share in sums that hold, with notes of its own."""
    names = ("revenue", "pretax_profit", "net_profit", "eps")
    has_all = all(lines_of(name, table, report.words.labels) for name in names)
    return has_all and table.proved_share >= _UNTITLED_PROVED_SHARE


def _reaches_a_result(report: Report, table: Table) -> bool:
    """A statement of other gains and losses has the same title, and none of these lines."""
    names = ("revenue", "operating_profit", "pretax_profit", "eps")
    return any(lines_of(name, table, report.words.labels) for name in names)


def _span(report: Report, candidate: Candidate) -> Span:
    return outline_of(report.document).span_at(report.search.block_at(candidate.rows[0].offset))


def _has_footer(report: Report, candidate: Candidate) -> bool:
    end = candidate.rows[-1].offset
    return report.holds("footer", end, end + _FOOTER_REACH)


def _follows_auditor(report: Report, candidate: Candidate) -> bool:
    start = candidate.rows[0].offset
    return report.holds("auditor", start - _AUDITOR_REACH, start)


def _has_audit_marks(report: Report, candidate: Candidate) -> bool:
    return _has_footer(report, candidate) or _follows_auditor(report, candidate)


def _has_title_below(report: Report, kind: StatementKind, candidate: Candidate) -> bool:
    below = islice(report.rows_from(candidate.rows[-1].offset + 1), 6)
    return any(
        kind in title_kinds(row, report.words)
        and not report.words.header["parent_title"].search(row.key)
        for row in takewhile(lambda row: not row.has_amounts, below)
    )


def _is_over_parents_title(report: Report, kind: StatementKind, candidate: Candidate) -> bool:
    """Some texts have a page's title after its table, and so the group's over the parent's.

    A parent's title is then followed by no table with this one's lines.
    """
    terms, after = report.words.header, candidate.rows[-1].offset + 1
    between = takewhile(lambda row: not row.has_amounts, report.rows_from(after))
    for row in islice(between, _ROWS_TO_FOOT):
        is_parents = terms["parent_title"].search(row.key) and not terms["group_title"].search(
            row.key
        )
        if is_parents and kind in title_kinds(row, report.words):
            following = islice(report.rows_from(row.offset + 1), _ROWS_OF_NEXT_TABLE)
            labels = {one.key for one in candidate.rows if one.has_amounts and one.key}
            return not any(one.has_amounts and one.key in labels for one in following)
    return False


def _marks(report: Report, kind: StatementKind, candidate: Candidate) -> float:
    """How much of what surrounds an audited statement surrounds this table."""
    header, terms = candidate.header, report.words.header
    part = _span(report, candidate).part
    heading = "".join(row.key for row in header.from_title(kind))
    has_footer = _has_footer(report, candidate)
    is_titled = bool(header.title(kind)) or _has_title_below(report, kind, candidate)
    is_lookalike = terms["not_title"].search(heading) and not (has_footer and header.says("note"))
    return (
        3 * is_titled
        + 2 * (part == kind)
        + 2 * has_footer
        + _follows_auditor(report, candidate)
        + bool(terms["group"].search(heading))
        + (2 - 1.5 * candidate.lacking)
        - 2 * (part in _NOT_STATEMENTS and not (is_titled and has_footer))
        - 6 * bool(is_lookalike)
        - 100 * (part == "appended")
    )


def _may_be_audited(
    report: Report, kind: StatementKind, candidate: Candidate, table: Table
) -> bool:
    """Whether it is this year's and the group's, and no adjusted or summarized version."""
    title, latest = table.header.title(kind), table.periods[0]
    # A retailer's "2022" can end in January 2023.
    ends_early = (report.document.period_end or "")[5:7] <= "03"
    leeway = ends_early and (bool(title) or _has_footer(report, candidate))
    is_old = 0 < latest.year < (report.document.fiscal_year or 0) - leeway
    is_summary = len(table.periods) > 3 and not table.has_notes
    is_adjusted = report.words.header["adjusted_title"].search(title.key if title else "") or (
        table.header.says("adjusted") and table.columns.width == len(table.periods)
    )
    if is_old or is_summary or is_adjusted or (latest.weeks or 52) < 30:
        return False
    is_proved = table.proved_share >= _LEAST_PROVED_SHARE
    return (
        is_proved
        and _is_the_groups(report, kind, table, _span(report, candidate))
        and not (report.holds("group") and _is_over_parents_title(report, kind, candidate))
        and not _is_another_entitys(report, kind, table.header)
    )


def _is_another_entitys(report: Report, kind: StatementKind, header: Header) -> bool:
    """Whether the line over its title names a company that the report names after its own."""
    own = (report.document.company or "").removeprefix("The ").partition(" ")[0]
    title = header.from_title(kind)[0] if header.title(kind) else None
    above = next(report.rows_above(title.offset), None) if title else None
    # Initials may stand for the name that is written out.
    if not above or len(own) < 4 or (own.isupper() and len(own) < 5):
        return False
    if not report.words.header["legal_form"].fullmatch(squeeze(above.text.rpartition(" ")[2])):
        return False
    is_signature = report.holds("auditor", above.offset - _SIGNATURE_REACH, above.offset + 100)
    if is_signature or squeeze(own) in above.key or len(above.text.split()) > _MOST_NAME_WORDS:
        return False
    ours, theirs = (report.search.find([name]) for name in (own, above.text.rpartition(" ")[0]))
    return bool(ours and theirs) and ours[0] < theirs[0] and len(theirs) <= 3 * len(ours)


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
