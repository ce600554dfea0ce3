"""Which of a company's reports counts for each year."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from pragsum.companies.identity import ReportIdentity

# A letter or a summary has fewer figures than a report with its statements.
_FIGURES_OF_A_FULL_REPORT = 3


def counted_reports(reports: Mapping[str, ReportIdentity]) -> list[str]:
    """One annual report a year, the earliest year first.

    A report with its statements wins over one without, then an amendment over the original, then
    the company's usual language over a translation.
    """
    languages = Counter(report.language for report in reports.values())

    def merit(report_id: str) -> tuple[int, ...]:
        report = reports[report_id]
        is_full = len(report.values) >= _FIGURES_OF_A_FULL_REPORT
        return (
            is_full,
            is_full and report.is_amendment,
            languages[report.language],
            len(report.values),
            report.characters,
        )

    by_year: dict[int, list[str]] = defaultdict(list)
    for report_id, report in sorted(reports.items()):
        if report.is_annual and report.fiscal_year:
            by_year[report.fiscal_year].append(report_id)
    return [max(by_year[year], key=merit) for year in sorted(by_year)]
