"""Reads a report's identity."""

from collections.abc import Mapping

from pragsum.companies.identity import ReportIdentity
from pragsum.details import find_identifiers
from pragsum.documents.model import Document
from pragsum.documents.search import searchable
from pragsum.languages import language_data
from pragsum.summary import Figure

# Amounts that a later report repeats. Those a share have too few digits to prove anything.
_TELLING_FIGURES = (
    "revenue", "operating_profit", "pretax_profit", "net_profit", "operating_cash_flow", "cash",
    "total_assets", "equity",
)  # fmt: skip
# In characters.
_COVER = 1500


def identity_of(document: Document, figures: Mapping[str, Figure | None]) -> ReportIdentity:
    report = searchable(document)
    telling = {name: figure for name in _TELLING_FIGURES if (figure := figures.get(name))}
    return ReportIdentity(
        document.company,
        document.fiscal_year,
        document.is_annual,
        document.language,
        {str(scheme): number for scheme, number in find_identifiers(document).items()},
        next((figure.currency for figure in telling.values()), None),
        {name: figure.value for name, figure in telling.items()},
        {name: figure.prior for name, figure in telling.items() if figure.prior is not None},
        report.holds(language_data(document.language, "companies")["amendment"], 0, _COVER),
        len(report.text),
        document.period_end,
    )
