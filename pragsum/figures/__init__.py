"""A report's statutory figures and its own warnings."""

from pragsum.documents.latest import cache_latest
from pragsum.documents.model import Document
from pragsum.figures.dividends import stated_dividend
from pragsum.figures.flags import find_flag
from pragsum.figures.printed import printed_figures
from pragsum.figures.search import Report
from pragsum.figures.tagged import tagged_figures
from pragsum.summary import Figure, RedFlag

FIGURE_NAMES = ("revenue", "net_profit", "eps", "dividend_per_share")

_searchable = cache_latest(Report)


def key_figures(document: Document) -> dict[str, Figure | None]:
    """Each of `FIGURE_NAMES`, or None where the report doesn't give it beyond doubt."""
    report = _searchable(document)
    figures = tagged_figures(document.facts)
    if len(figures) < len(FIGURE_NAMES):
        figures = printed_figures(report) | figures
    if "dividend_per_share" not in figures:
        currency = next((figure.currency for figure in figures.values()), None)
        if dividend := stated_dividend(report, currency):
            figures["dividend_per_share"] = dividend
    return {name: figures.get(name) for name in FIGURE_NAMES}


def red_flags(document: Document) -> tuple[RedFlag, ...]:
    report = _searchable(document)
    flags = (
        find_flag(report, "going_concern", report.words.going_concern),
        find_flag(report, "modified_opinion", report.words.modified_opinion),
    )
    return tuple(flag for flag in flags if flag)
