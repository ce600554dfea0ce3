"""Which reports a search reads: those that pass the filters, and that the question names."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pragsum.errors import UsageError
from pragsum.questions.collection import Report, by_owner
from pragsum.questions.company_mentions import IsCommon, Mention, find_companies
from pragsum.questions.concepts import OUTLOOK
from pragsum.questions.question import Span, read_question
from pragsum.questions.request import SearchRequest
from pragsum.questions.terms import holds_phrase, words_of

_FISCAL = r"(?:fy|gj|fiscal(?: year)?)[ '’]?"
# "2022", "FY22" and "2021/22", but not the digits of an amount.
_YEAR = re.compile(
    rf"(?i)(?<![\w$€£.,])(?:(?:{_FISCAL})?(?P<whole>(?:19|20)\d\d)|{_FISCAL}(?P<short>\d\d))"
    r"(?:[/–-](?P<ending>\d\d))?(?![\w%]|[.,]\d)"
)
# A report prints up to two earlier years beside its own, and looks one ahead.
_STAND_INS = (1, -1, 2)
_COMPARED_YEARS = 2
# What a page of a company's other reports scores, beside the same page of the preferred one.
_EARLIER_REPORT, _EARLIER_NAMED_YEAR = 0.7, 0.5


@dataclass(frozen=True)
class Scope:
    reports: Sequence[Report]
    # The places in the question that named a company or a year.
    mentions: Sequence[Span] = ()
    # What was taken from the question, as a sentence.
    note: str | None = None
    # Whether the user or the question chose companies.
    names_companies: bool = False
    years: frozenset[int] = frozenset()
    # Where the question asks what was expected for a year, the year before.
    year_of_outlook: int | None = None

    @cached_property
    def preferred(self) -> frozenset[str]:
        """The reports that the question is most about: as a rule, each company's latest."""
        outlook = self.year_of_outlook
        expecting = [each for each in self.reports if outlook and each.fiscal_year == outlook]
        return _latest(self.reports, self.years) | _latest(expecting)

    def weight_of(self, report_id: str) -> float:
        if not self.names_companies or report_id in self.preferred:
            return 1
        return _EARLIER_NAMED_YEAR if self.years else _EARLIER_REPORT


def filtered_scope(request: SearchRequest, reports: Sequence[Report]) -> Scope:
    """By the user's filters alone."""
    if request.report is not None:
        reports = [report for report in reports if report.report_id == request.report]
        if not reports:
            raise UsageError(
                f"No readable report has the id {request.report!r}. To see what there is: "
                'pragsum sql "select report_id, company, fiscal_year from reports"'
            )
    if request.company is not None:
        reports = _of_company(request.company, reports)
    reports = [
        report
        for report in reports
        if request.year in (None, report.fiscal_year)
        and request.language in (None, report.language)
    ]
    is_chosen = request.report is not None or request.company is not None
    return Scope(reports, names_companies=is_chosen)


def narrowed_scope(request: SearchRequest, given: Scope, is_common: IsCommon) -> Scope:
    """By what the question names, where no filter has spoken."""
    companies = find_companies(request.text, given.reports, is_common)
    scope = replace(given, mentions=[(each.start, each.end) for each in companies])
    said = []
    if companies and not given.names_companies:
        owners = {owner for mention in companies for owner in mention.owners}
        reports = [report for report in given.reports if report.owner in owners]
        scope = replace(scope, reports=reports, names_companies=True)
        said.append(f"of {_listed(list(_names(reports).values()))}")

    years, lack = _years(request.text, companies), ""
    if request.year is not None or request.report is not None:
        scope = replace(scope, mentions=[*scope.mentions, *years])
    elif of_years := _in_years(scope, years, request.text):
        scope, asked = of_years, max(years.values())
        held = {report.fiscal_year for report in scope.reports if report.fiscal_year}
        said.append(f"for {_listed([str(year) for year in sorted(held)])}")
        lack = "" if asked in held else f" There is no report for {asked}."
    note = f"Searched the reports {' '.join(said)}, going by the question.{lack}"
    return replace(scope, note=note if said else None)


def _in_years(scope: Scope, years: dict[Span, int], text: str) -> Scope | None:
    """None where no report is of those years, which are then only words to find."""
    asked = set(years.values())
    if not (reports := _of_years(scope.reports, asked, may_stand_in=scope.names_companies)):
        return None
    named = replace(scope, reports=reports, years=frozenset(asked))
    if OUTLOOK not in read_question(text, ["en"]).concepts:
        return replace(named, mentions=[*scope.mentions, *years])
    before = [report for report in scope.reports if report.fiscal_year == max(asked) - 1]
    reports = list(dict.fromkeys([*reports, *before]))
    return replace(named, reports=reports, year_of_outlook=max(asked) - 1)


def _of_company(name: str, reports: Sequence[Report]) -> list[Report]:
    wanted = words_of(name)
    names = [(report, words_of(report.company)) for report in reports if report.company]
    return [report for report, words in names if words == wanted] or [
        report for report, words in names if holds_phrase(words, wanted)
    ]


def _years(text: str, companies: Sequence[Mention]) -> dict[Span, int]:
    """A year such as 2021/22 is the one in which it ends."""
    years = {}
    for found in _YEAR.finditer(text):
        year = int(found["whole"] or f"20{found['short']}")
        if found["ending"] and int(found["ending"]) > year % 100:
            year += int(found["ending"]) - year % 100
        if not any(each.start <= found.start() < each.end for each in companies):
            years[found.span()] = year
    return years


def _of_years(reports: Sequence[Report], years: set[int], *, may_stand_in: bool) -> list[Report]:
    """Where a company has no report for the latest of the years, the nearest one stands in."""
    if not (may_stand_in and years):
        return [report for report in reports if report.fiscal_year in years]
    chosen, latest = [], max(years)
    for own in by_owner(reports).values():
        choices = [
            [report for report in own if report.fiscal_year == latest],
            [r for r in own if r.fiscal_year and (r.period_end or "").startswith(str(latest))],
            *([r for r in own if r.fiscal_year == latest + step] for step in _STAND_INS),
        ]
        nearest = next(filter(None, choices), [])
        chosen += [report for report in own if report in nearest or report.fiscal_year in years]
    return chosen


def _latest(reports: Sequence[Report], years: Iterable[int] = ()) -> frozenset[str]:
    """Each company's latest, and those of the named years that it doesn't print beside its own."""
    preferred = set()
    for own in by_owner(reports).values():
        latest = max(own, key=lambda report: (report.is_counted, report.fiscal_year or 0))
        preferred.add(latest.report_id)
        uncovered = {year for year in years if year < (latest.fiscal_year or 0) - _COMPARED_YEARS}
        preferred |= {report.report_id for report in own if report.fiscal_year in uncovered}
    return frozenset(preferred)


def _names(reports: Sequence[Report]) -> dict[str, str]:
    by_year = sorted(reports, key=lambda report: report.fiscal_year or 0)
    return {report.owner: report.company or report.report_id for report in by_year}


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))
