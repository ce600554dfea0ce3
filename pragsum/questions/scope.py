"""Which reports a search reads: those that pass the filters, and that the question names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from pragsum.errors import UsageError
from pragsum.questions.collection import Report
from pragsum.questions.company_mentions import IsCommon, Mention, find_companies
from pragsum.questions.concepts import OUTLOOK
from pragsum.questions.question import Span, read_question
from pragsum.questions.request import SearchRequest
from pragsum.questions.terms import holds_phrase, words_of
from pragsum.questions.unknown_names import UnknownName, find_unknown_names
from pragsum.questions.years import find_years, has_values_for, latest_reports, with_stand_ins

# What a page of a company's other reports scores, beside the same page of the preferred one.
_EARLIER_REPORT, _EARLIER_NAMED_YEAR = 0.7, 0.5


@dataclass(frozen=True)
class Scope:
    reports: Sequence[Report]
    # The companies that the question names, and the places in it of those and of its years.
    companies: Sequence[Mention] = ()
    mentions: Sequence[Span] = ()
    # Each such company's name in its latest report, by `Report.owner`.
    names: Mapping[str, str] = field(default_factory=dict)
    # What was taken from the question, as a sentence.
    note: str | None = None
    # Whether the user or the question chose companies.
    names_companies: bool = False
    # Those that the question names, where no filter gives one, and whether they chose the reports.
    years: frozenset[int] = frozenset()
    is_of_years: bool = False
    # Where the question asks what was expected for a year, the year before.
    year_of_outlook: int | None = None
    unknown_names: Sequence[UnknownName] = ()

    @cached_property
    def preferred(self) -> frozenset[str]:
        """The reports that the question is most about: as a rule, each company's latest."""
        outlook = self.year_of_outlook
        expecting = [each for each in self.reports if outlook and each.fiscal_year == outlook]
        if expecting and outlook in self.years:
            return latest_reports(expecting)
        return latest_reports(self.reports, self.years) | latest_reports(expecting)

    def weight_of(self, report_id: str) -> float:
        if not self.names_companies or report_id in self.preferred:
            return 1
        return _EARLIER_NAMED_YEAR if self.is_of_years else _EARLIER_REPORT

    def may_show_values(self, report: Report) -> bool:
        """Another company's or another year's would read as the answer."""
        if any(each.hides_values for each in self.unknown_names):
            return False
        return not self.years or has_values_for(report, self.years)

    @property
    def required_names(self) -> list[str]:
        """A page that has none of these is no answer."""
        return [each.name for each in self.unknown_names if each.is_the_subject]

    def gaps(self) -> list[str]:
        """A note for each name that is not known, and for a year that has no report."""
        gaps = [
            f'"{each.name}" was not recognized as a company in this home. '
            "If it is one, try the name that its reports use."
            for each in self.unknown_names
            if each.is_written_as_name
        ]
        if not self.years:
            return gaps
        year = max(self.years)
        having = {report.owner for report in self.reports if report.fiscal_year == year}
        if not having:
            return [*gaps, f"There is no report for {year}."]
        lacking = [name for owner, name in self.names.items() if owner not in having]
        return [*gaps, *(f"There is no report of {name} for {year}." for name in lacking)]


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
    text = request.text
    companies = find_companies(text, given.reports, is_common)
    names = [(each.start, each.end) for each in companies]
    years = find_years(text, names)
    scope, said = replace(given, mentions=names), []
    if not given.names_companies:
        unknown = find_unknown_names(text, companies, list(years), is_common)
        scope = replace(scope, unknown_names=unknown)
    if companies and not given.names_companies:
        scope = _of_companies(scope, companies)
        said.append(f"of {_listed(list(scope.names.values()))}")
    if request.year is not None or request.report is not None:
        scope = replace(scope, mentions=[*names, *years])
    elif years:
        scope = _in_years(scope, years, text)
    if scope.is_of_years:
        held = {report.fiscal_year for report in scope.reports if report.fiscal_year}
        said.append(f"for {_listed([str(year) for year in sorted(held)])}")
    note = f"Searched the reports {' '.join(said)}, going by the question."
    return replace(scope, note=note if said else None)


def _of_companies(scope: Scope, companies: Sequence[Mention]) -> Scope:
    owners = {owner for mention in companies for owner in mention.owners}
    reports = [report for report in scope.reports if report.owner in owners]
    named = _names(reports)
    return replace(scope, reports=reports, companies=companies, names=named, names_companies=True)


def _in_years(scope: Scope, years: dict[Span, int], text: str) -> Scope:
    """Where no report is of those years, they are only words to find."""
    asked = frozenset(years.values())
    looks_ahead = OUTLOOK in read_question(text, ["en"]).concepts
    if scope.names_companies:
        reports = with_stand_ins(scope.reports, asked, looks_ahead=looks_ahead)
    else:
        reports = [report for report in scope.reports if report.fiscal_year in asked]
    if not reports:
        return replace(scope, years=asked)
    named = replace(scope, reports=reports, years=asked, is_of_years=True)
    if not looks_ahead:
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


def _names(reports: Sequence[Report]) -> dict[str, str]:
    by_year = sorted(reports, key=lambda report: report.fiscal_year or 0)
    return {report.owner: report.company or report.report_id for report in by_year}


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))
