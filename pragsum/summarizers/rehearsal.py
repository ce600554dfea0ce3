"""A tiny fictional report. Working on it first compiles the patterns that a real one needs."""

from pragsum.documents.model import Block, BlockKind, Document

_TEXT = """\
Chair's statement
Dear shareholders,
Revenue rose by 25% to £5.0 million in 2024, because demand grew, and profit after tax was \
£0.8 million. We make bolts, and we had 40 employees. We expect growth next year. Cash was \
£1.0 million, and we met our covenants. The Board proposes a dividend of 2.0p per share.
Independent auditor's report
We have identified no material uncertainty about going concern, and no material weakness. No \
covenant was breached, and nothing was restated for an error. We give no qualified opinion.
Hale LLP, Statutory Auditor, for the year ended 31 December 2024.
Consolidated income statement
Note\t2024\t2023
£000\t£000
Revenue\t2\t5,000\t4,000
Operating expenses\t(4,000)\t(3,500)
Profit before tax\t1,000\t500
Tax\t3\t(200)\t(100)
Profit for the year\t800\t400
Basic earnings per share\t4\t8.0p\t4.0p
Consolidated balance sheet
Note\t2024\t2023
£000\t£000
Property and equipment\t5\t3,000\t2,500
Cash and cash equivalents\t1,000\t700
Total assets\t4,000\t3,200
Borrowings\t6\t(500)\t(500)
Total liabilities\t(500)\t(500)
Net assets\t3,500\t2,700
Total equity\t3,500\t2,700
Consolidated cash flow statement
Note\t2024\t2023
£000\t£000
Net cash from operating activities\t7\t1,100\t600
Purchase of property and equipment\t(600)\t(300)
Net cash used in investing activities\t(600)\t(300)
Dividends paid\t(200)\t(100)
Net cash used in financing activities\t(200)\t(100)
Net increase in cash\t300\t200
Cash at the beginning of the year\t700\t500
Cash at the end of the year\t1,000\t700"""


def tiny_report() -> Document:
    blocks = tuple(
        Block(_kind(line), line, 1, level=int(_kind(line) == "heading"))
        for line in _TEXT.split("\n")
    )
    return Document(blocks, "en", "Bolt plc", 2024, period_end="2024-12-31")


def _kind(line: str) -> BlockKind:
    if "\t" in line:
        return "table_row"
    return "paragraph" if line.endswith((".", ",")) else "heading"
