"""A home's companies as a reader looks through them: filtered, sorted, and year by year."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pragsum.red_flags import CHECKS
from pragsum.summary import WarningKind
from pragsum.text.folding import fold_words

ANY_WARNING = "any"


@dataclass(frozen=True, slots=True)
class PublishedReport:
    report_id: str
    company_id: str | None
    company: str | None
    fiscal_year: int | None
    # False for a second report on a year, and for one that is not annual.
    is_counted: bool
    revenue_growth: float | None
    warnings: Sequence[WarningKind]
    # The twelve figures, for the year and for the one before.
    values: Mapping[str, float | None]
    priors: Mapping[str, float | None]
    currencies: Mapping[str, str | None]

    @property
    def name(self) -> str:
        return self.company or self.report_id

    @property
    def red_flags(self) -> list[WarningKind]:
        """The warnings that are about the company, and not about its file."""
        return [kind for kind in CHECKS if kind in self.warnings]


class Year(NamedTuple):
    year: int
    report: PublishedReport
    # Whether it has no report of its own, and is known from the next one's comparatives.
    is_comparative: bool

    @property
    def values(self) -> Mapping[str, float | None]:
        return self.report.priors if self.is_comparative else self.report.values


def _figure(name: str) -> Callable[[PublishedReport], float | None]:
    return lambda report: report.values[name]


SORT_KEYS: dict[str, Callable[[PublishedReport], Any]] = {
    "name": lambda report: fold_words(report.name),
    "year": lambda report: report.fiscal_year,
    "warnings": lambda report: len(report.red_flags),
    "growth": lambda report: report.revenue_growth,
    **{name: _figure(name) for name in ("revenue", "net_profit", "cash", "debt")},
}


class Portfolio:
    def __init__(self, reports: Sequence[PublishedReport]) -> None:
        self.reports = {report.report_id: report for report in reports}
        self.companies: dict[str, list[PublishedReport]] = defaultdict(list)
        for report in sorted(reports, key=lambda one: (one.is_counted, one.fiscal_year or 0)):
            if report.company_id:
                self.companies[report.company_id].append(report)
        # Each company's latest report, and each report that has no company.
        latest = [own[-1] for own in self.companies.values()]
        latest += [report for report in reports if not report.company_id]
        self.latest = sorted(latest, key=SORT_KEYS["name"])
        self._words = [fold_words(f"{one.name} {one.report_id}") for one in self.latest]

    def select(
        self, text: str = "", year: int | None = None, warning: str = ""
    ) -> list[PublishedReport]:
        """Of the latest reports, those that have every word typed, that year and that warning."""
        typed = fold_words(text).split()
        return [
            report
            for report, words in zip(self.latest, self._words, strict=True)
            if all(word in words for word in typed)
            and year in (None, report.fiscal_year)
            and (report.red_flags if warning == ANY_WARNING else warning in ("", *report.warnings))
        ]

    def years_of(self, company_id: str) -> list[Year]:
        """The earliest first."""
        years: dict[int, Year] = {}
        for report in self.companies.get(company_id, ()):
            if report.is_counted and (year := report.fiscal_year):
                if any(prior is not None for prior in report.priors.values()):
                    years.setdefault(year - 1, Year(year - 1, report, is_comparative=True))
                years[year] = Year(year, report, is_comparative=False)
        return [years[year] for year in sorted(years)]


def sort_reports(
    reports: Sequence[PublishedReport], by: str, *, descending: bool
) -> list[PublishedReport]:
    """Those that lack the value come last, in either direction."""
    key = SORT_KEYS[by]
    known = sorted((one for one in reports if key(one) is not None), key=key, reverse=descending)
    return known + [one for one in reports if key(one) is None]
