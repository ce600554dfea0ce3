"""The fiscal years that a question names, and the reports that speak of them."""

import re
from collections.abc import Collection, Sequence

from pragsum.questions.collection import Report, by_owner
from pragsum.questions.question import Span

_FISCAL = r"(?:fy|gj|fiscal(?: year)?)[ '’]?"
# "2022", "FY22", "FY2022Q4" and "2021/22", but not the digits of an amount.
_YEAR = re.compile(
    rf"(?i)(?<![\w$€£.,])(?:(?:{_FISCAL})?(?P<whole>(?:19|20)\d\d)|{_FISCAL}(?P<short>\d\d))"
    r"(?:[/–-](?P<ending>\d\d)(?![/-]\d))?(?:(?=q[1-4]\b)|(?![\w%]|[.,]\d))"
)
# A report prints up to two earlier years beside its own, and looks one ahead.
_STAND_INS = (1, -1, 2)
_COMPARED_YEARS = 2


def find_years(text: str, names: Sequence[Span]) -> dict[Span, int]:
    """Outside the companies' names. A year such as 2021/22 is the one in which it ends."""
    years = {}
    for found in _YEAR.finditer(text):
        year = int(found["whole"] or f"20{found['short']}")
        if found["ending"] and int(found["ending"]) > year % 100:
            year += int(found["ending"]) - year % 100
        if not any(start <= found.start() < end for start, end in names):
            years[found.span()] = year
    return years


def with_stand_ins(
    reports: Sequence[Report], years: Collection[int], *, looks_ahead: bool
) -> list[Report]:
    """Where a company has no report for the latest of the years, the nearest one stands in."""
    chosen, latest = [], max(years)
    steps = sorted(_STAND_INS) if looks_ahead else _STAND_INS
    for own in by_owner(reports).values():
        choices = [
            [report for report in own if report.fiscal_year == latest],
            [report for report in own if report.fiscal_year and _ends_in(report, latest)],
            *([r for r in own if r.fiscal_year == latest + step] for step in steps),
        ]
        nearest = next(filter(None, choices), [])
        chosen += [report for report in own if report in nearest or report.fiscal_year in years]
    return chosen


def has_values_for(report: Report, years: Collection[int]) -> bool:
    """A hit shows a figure for its report's year and for the year before."""
    own = report.fiscal_year
    return any(own in (year, year + 1) or _ends_in(report, year) for year in years)


def latest_reports(reports: Sequence[Report], years: Collection[int] = ()) -> frozenset[str]:
    """Each company's latest, and those of the named years that it doesn't print beside its own."""
    preferred = set()
    for own in by_owner(reports).values():
        latest = max(own, key=lambda report: (report.is_counted, report.fiscal_year or 0))
        preferred.add(latest.report_id)
        uncovered = {year for year in years if year < (latest.fiscal_year or 0) - _COMPARED_YEARS}
        preferred |= {report.report_id for report in own if report.fiscal_year in uncovered}
    return frozenset(preferred)


def _ends_in(report: Report, year: int) -> bool:
    return (report.period_end or "").startswith(str(year))
