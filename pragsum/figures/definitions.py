"""The twelve figures. Another is one entry here, and its words in each language's `[figures]`."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from pragsum.figures import balance, cash_flow, earnings, results
from pragsum.figures.debt import debt
from pragsum.figures.model import StatementKind
from pragsum.figures.revenue import revenue
from pragsum.figures.signs import signed_flow, signed_result, signed_total
from pragsum.figures.tables.table import Entry, Table
from pragsum.text.patterns import Terms

# The lines whose amounts add up to a figure.
Finder = Callable[[Table, Terms], list[Entry]]
# A line's amount in a period, with the sign that the figure gives it.
Signer = Callable[[Table, Entry, int, Terms], Decimal | None]


def never_negative(_: Table, entry: Entry, period: int, __: Terms) -> Decimal | None:
    amount = entry.amounts[period]
    return None if amount and amount < 0 else amount


def positive(_: Table, entry: Entry, period: int, __: Terms) -> Decimal | None:
    amount = entry.amounts[period]
    return amount and abs(amount)


@dataclass(frozen=True)
class Definition:
    title: str
    statement: StatementKind
    # US GAAP, IFRS and UK concepts without their prefix, the one to prefer first.
    concepts: tuple[str, ...]
    # Without one, the figure is the last line whose whole label matches the figure's words.
    find: Finder | None = None
    sign: Signer = signed_total
    is_per_share: bool = False
    # Concepts that may tag only a part of the figure, so count only where print gives none.
    partial_concepts: tuple[str, ...] = ()


FIGURES = {
    "revenue": Definition(
        "Revenue",
        "income_statement",
        ("Revenues", "Revenue", "RevenuesNetOfInterestExpense", "TurnoverRevenue"),
        revenue,
        never_negative,
        partial_concepts=(
            "RevenueFromContractWithCustomerExcludingAssessedTax",
            "RevenueFromContractWithCustomerIncludingAssessedTax",
            "RevenueFromContractsWithCustomers",
            "RegulatedAndUnregulatedOperatingRevenue",
            "SalesRevenueNet",
        ),
    ),
    "operating_profit": Definition(
        "Operating profit",
        "income_statement",
        ("OperatingIncomeLoss", "ProfitLossFromOperatingActivities", "OperatingProfitLoss"),
        results.operating_profit,
        signed_result,
    ),
    "pretax_profit": Definition(
        "Profit before tax",
        "income_statement",
        (
            "IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItems"
            "NoncontrollingInterest",
            "IncomeLossFromContinuingOperationsBeforeIncomeTaxesMinorityInterest"
            "AndIncomeLossFromEquityMethodInvestments",
            "ProfitLossBeforeTax",
            "ProfitLossOnOrdinaryActivitiesBeforeTax",
        ),
        results.pretax_profit,
        signed_result,
    ),
    "net_profit": Definition(
        "Net profit",
        "income_statement",
        ("ProfitLoss", "NetIncomeLoss", "ProfitLossAttributableToOwnersOfParent"),
        results.net_profit,
        signed_result,
    ),
    "eps": Definition(
        "Earnings per share",
        "income_statement",
        (
            "EarningsPerShareBasic",
            "EarningsPerShareBasicAndDiluted",
            "BasicEarningsLossPerShare",
            "BasicAndDilutedEarningsLossPerShare",
            "EarningsPerShareDiluted",
            "DilutedEarningsLossPerShare",
        ),
        earnings.earnings_per_share,
        earnings.signed_earnings,
        is_per_share=True,
    ),
    "dividend_per_share": Definition(
        "Dividend per share",
        "income_statement",
        ("CommonStockDividendsPerShareDeclared",),
        earnings.declared_dividend,
        positive,
        is_per_share=True,
        partial_concepts=("CommonStockDividendsPerShareCashPaid",),
    ),
    "operating_cash_flow": Definition(
        "Operating cash flow",
        "cash_flow",
        (
            "NetCashProvidedByUsedInOperatingActivities",
            "CashFlowsFromUsedInOperatingActivities",
            "NetCashFlowsFromUsedInOperatingActivities",
            "NetCashProvidedByUsedInOperatingActivitiesContinuingOperations",
        ),
        cash_flow.operating_cash_flow,
        signed_flow,
    ),
    "capex": Definition(
        "Capital expenditure",
        "cash_flow",
        (),
        cash_flow.capex,
        positive,
        partial_concepts=(
            "PaymentsToAcquirePropertyPlantAndEquipment",
            "PaymentsToAcquireProductiveAssets",
            "PurchaseOfPropertyPlantAndEquipmentClassifiedAsInvestingActivities",
        ),
    ),
    "cash": Definition(
        "Cash",
        "balance_sheet",
        ("CashAndCashEquivalentsAtCarryingValue", "CashAndCashEquivalents", "CashBankOnHand"),
        balance.cash,
        never_negative,
    ),
    "debt": Definition(
        "Debt",
        "balance_sheet",
        (),
        debt,
        positive,
        partial_concepts=("DebtLongtermAndShorttermCombinedAmount", "Borrowings"),
    ),
    "total_assets": Definition(
        "Total assets", "balance_sheet", ("Assets",), balance.total_assets, never_negative
    ),
    "equity": Definition(
        "Equity",
        "balance_sheet",
        (
            "StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest",
            "StockholdersEquity",
            "Equity",
            "NetAssetsLiabilities",
        ),
        balance.equity,
    ),
}


def lines_of(name: str, table: Table, labels: Terms) -> list[Entry]:
    if find := FIGURES[name].find:
        return find(table, labels)
    return [entry for entry in table.money if labels[name].fullmatch(entry.key)][-1:]
