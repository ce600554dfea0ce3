"""A fictional company's annual reports, year after year, as plain text."""

RISKS = {
    "people": (
        "Loss of key staff",
        "The loss of people with scarce skills could delay our plans and harm our service. "
        "Pay is compared with the market each year.",
    ),
    "currency": (
        "Exchange rates",
        "We buy timber in euros and sell in pounds, so a fall in sterling could cut our margins.",
    ),
    "systems": (
        "Information systems",
        "A prolonged failure of our computer systems or a theft of data could disrupt deliveries "
        "and lead to fines.",
    ),
    "beetle": (
        "Bark beetle",
        "Bark beetle has reached the spruce forests that feed our Kielder mill. If the beetle "
        "spreads, felling bans could leave the mill without spruce and delay orders.",
    ),
    "ferry": (
        "Ferry link",
        "Our island depot is served by one ferry. If the ferry were withdrawn, we could be unable "
        "to reach the depot for weeks.",
    ),
}
USUAL_RISKS = ("people", "currency", "systems")
DOUBT = (
    "The bank facility expires in June and has not been renewed. These conditions indicate that a "
    "material uncertainty exists that may cast significant doubt on the company's ability to "
    "continue as a going concern."
)


def amounts(year, size=1):
    """In thousands of pounds. Revenue grows by about a fifth a year."""
    revenue = int(41_237 * 1.21 ** (year - 2020) * size)
    return {
        "revenue": revenue,
        "costs": int(revenue * 0.853) + year % 7 * 131,
        "interest": 412 + year % 5 * 37,
        "plant": int(revenue * 0.417),
        "cash": int(revenue * 0.083),
        "loans": int(9_113 * size),
        "shares": 20_000,
    }


def annual_report(
    year,
    name="Tarnwick Timber plc",
    *,
    number=None,
    size=1,
    risks=USUAL_RISKS,
    auditor="Hale & Orme LLP",
    now=None,
    before=None,
    note="",
    cover="",
):
    """`now` and `before` replace some of `amounts`. A risk is a key of `RISKS`, or such a pair."""
    this, last = amounts(year, size) | (now or {}), amounts(year - 1, size) | (before or {})
    listed = "\n\n".join("\n\n".join(RISKS.get(risk, risk)) for risk in risks)
    registered = f"Registered number {number}" if number else ""
    return f"""{name}

Annual Report for the year ended 31 December {year}

{cover}{registered}

Chairman's statement

Dear shareholders,

{name} saws and sells timber to builders in the north of England. Revenue rose to
£{this["revenue"] / 1000:.1f} million in {year}, as demand for fencing and roof trusses grew.

Outlook

For {year + 1} we expect revenue to grow by about {year - 2005}%, as the order book is at a record.

Principal risks and uncertainties

{listed}

Independent auditor's report to the members of {name}

In our opinion the financial statements give a true and fair view of the company's affairs.

For and on behalf of {auditor}, Statutory Auditor

{_statements(year, this, last)}

Notes to the accounts

1. Basis of preparation

The financial statements are prepared under the historical cost convention. {note}
"""


def _statements(year, this, last):
    columns = [_lines(this), _lines(last)]
    rows = [
        f"{label:<34}" + "".join(f"{_cell(column[label]):>12}" for column in columns)
        for label in columns[0]
    ]
    head = f"{'':<34}{year:>12}{year - 1:>12}\n" + " " * 34 + "       £'000" * 2
    return "\n".join(
        [
            f"Consolidated income statement\n\nFor the year ended 31 December {year}\n\n{head}",
            *rows[:8],
            f"\nConsolidated balance sheet\n\nAt 31 December {year}\n\n{head}",
            *rows[8:],
        ]
    )


def _lines(given):
    operating = given["revenue"] - given["costs"]
    pretax = operating - given["interest"]
    tax, assets = pretax // 5, given["plant"] + given["cash"]
    equity = assets - given["loans"]
    return {
        "Revenue": given["revenue"],
        "Operating costs": -given["costs"],
        "Operating profit": operating,
        "Finance costs": -given["interest"],
        "Profit before tax": pretax,
        "Taxation": -tax,
        "Profit for the year": pretax - tax,
        "Basic earnings per share": f"{100 * (pretax - tax) / given['shares']:.2f}p",
        "Property, plant and equipment": given["plant"],
        "Cash and cash equivalents": given["cash"],
        "Total assets": assets,
        "Borrowings": -given["loans"],
        "Net assets": equity,
        "Share capital": 2_000,
        "Retained earnings": equity - 2_000,
        "Total equity": equity,
    }


def _cell(value):
    if isinstance(value, str):
        return value
    return f"({-value:,})" if value < 0 else f"{value:,}"
