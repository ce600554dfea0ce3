"""Fictional statements."""

from pragsum.figures import key_figures
from tests.pragsum.documents.fiction import report


def found(text, language="en", **details):
    """The figures that are given, each as (value, prior, currency)."""
    figures = key_figures(report(text, language, **details))
    return {name: (one.value, one.prior, one.currency) for name, one in figures.items() if one}


BRITISH = """
Consolidated income statement
For the year ended 31 March 2024
Note | 2024 | 2023
£’000 | £’000
Revenue | 3 | 48,310 | 41,020
Cost of sales | (30,110) | (27,900)
Gross profit | 18,200 | 13,120
Administrative expenses | 5 | (12,050) | (14,600)
Profit/(loss) before tax | 6,150 | (1,480)
Taxation | 8 | (1,458) | 280
Profit/(loss) for the year | 4,692 | (1,200)
Earnings per share
Basic | 9 | 39.1p | (10.0)p
Diluted | 9 | 38.4p | (10.0)p
"""
BRITISH_FIGURES = {
    "revenue": (48_310_000, 41_020_000, "GBP"),
    "net_profit": (4_692_000, -1_200_000, "GBP"),
    "eps": (0.391, -0.1, "GBP"),
}
AMERICAN = """
These statements follow principles generally accepted in the United States of America.
CONSOLIDATED STATEMENTS OF OPERATIONS
(In thousands, except per share amounts)
Year Ended December 31,
2024 | 2023 | 2022
Revenues:
Products | $ 70,200 | $ 61,000 | $ 55,500
Services | 20,100 | 18,000 | 12,000
Total revenues | 90,300 | 79,000 | 67,500
Cost of revenues | 60,000 | 52,000 | 47,000
Research and development | 41,300 | 20,000 | 15,500
(Loss) income before income taxes | (11,000) | 7,000 | 5,000
Provision for income taxes | 500 | 1,400 | 1,000
Net (loss) income | $ (11,500) | $ 5,600 | $ 4,000
Net (loss) income per share:
Basic | $ (0.46) | $ 0.23 | $ 0.17
Diluted | $ (0.46) | $ 0.22 | $ 0.16
Weighted average shares outstanding:
Basic | 25,000 | 24,300 | 23,500
Cash dividends declared per common share | $ 0.12 | $ 0.10 | $ 0.08
See accompanying notes.
"""
AMERICAN_FIGURES = {
    "revenue": (90_300_000, 79_000_000, "USD"),
    "net_profit": (-11_500_000, 5_600_000, "USD"),
    "eps": (-0.46, 0.23, "USD"),
    "dividend_per_share": (0.12, 0.1, "USD"),
}
