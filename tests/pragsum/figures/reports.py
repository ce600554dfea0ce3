"""Fictional statements."""

from pragsum.figures import key_figures, read_statements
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
BALANCE_SHEET = """
Consolidated balance sheet
As at 31 March 2024
Note | 2024 | 2023
£’000 | £’000
Non-current assets
Property, plant and equipment | 10 | 21,400 | 19,850
Goodwill | 11 | 6,100 | 6,100
27,500 | 25,950
Current assets
Trade receivables | 12 | 9,320 | 8,010
Cash and cash equivalents | 4,215 | 2,940
13,535 | 10,950
Total assets | 41,035 | 36,900
Current liabilities
Trade payables | 13 | (7,743) | (7,100)
Borrowings | 14 | (1,200) | (1,500)
Lease liabilities | (400) | (380)
(9,343) | (8,980)
Non-current liabilities
Borrowings | 14 | (6,000) | (6,920)
Net assets | 25,692 | 21,000
Equity
Share capital | 15 | 1,200 | 1,200
Retained earnings | 24,492 | 19,800
Total equity | 25,692 | 21,000
"""
CASH_FLOW = """
Consolidated cash flow statement
For the year ended 31 March 2024
2024 | 2023
£’000 | £’000
Cash flows from operating activities
Profit/(loss) before tax | 6,150 | (1,480)
Depreciation | 2,050 | 1,990
Change in working capital | (647) | 1,130
Cash generated from operations | 7,553 | 1,640
Tax paid | (1,458) | (120)
Net cash from operating activities | 6,095 | 1,520
Cash flows from investing activities
Purchase of property, plant and equipment | (3,710) | (2,200)
Proceeds from sale of equipment | 110 | 45
Net cash used in investing activities | (3,600) | (2,155)
Cash flows from financing activities
New loans | – | 2,500
Repayment of loans | (1,220) | (900)
Net cash from financing activities | (1,220) | 1,600
Net increase in cash | 1,275 | 965
Cash at the start of the year | 2,940 | 1,975
Cash at the end of the year | 4,215 | 2,940
"""
ACCOUNTS = "---".join([BRITISH, BALANCE_SHEET, CASH_FLOW])


def read(text, language="en", **details):
    return read_statements(report(text, language, **details))


def values(text, language="en", **details):
    """This year's value of each of the twelve figures that is given."""
    figures = read(text, language, **details).figures
    return {name: one.value for name, one in figures.items() if one}
