"""A report's statutory figures and its own warnings."""

from pragsum.documents.caching import cache_latest
from pragsum.documents.model import Document
from pragsum.figures.dividends import stated_dividend
from pragsum.figures.printed import printed_figures
from pragsum.figures.search import Report
from pragsum.figures.tagged import tagged_figures
from pragsum.red_flags import red_flags
from pragsum.summary import Figure

__all__ = ["FIGURE_NAMES", "key_figures", "red_flags"]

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
