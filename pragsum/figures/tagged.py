"""Key figures from inline XBRL facts."""

from collections.abc import Sequence
from datetime import date

from pragsum.documents.model import Fact
from pragsum.summary import Figure

# US GAAP and IFRS concepts without their prefix, the one to prefer first.
_CONCEPTS = {
    "revenue": (
        "Revenues",
        "Revenue",
        "RevenuesNetOfInterestExpense",
        "RevenueFromContractWithCustomerExcludingAssessedTax",
        "RevenueFromContractWithCustomerIncludingAssessedTax",
        "RevenueFromContractsWithCustomers",
        "RegulatedAndUnregulatedOperatingRevenue",
        "SalesRevenueNet",
        "TurnoverRevenue",
    ),
    "net_profit": ("ProfitLoss", "NetIncomeLoss", "ProfitLossAttributableToOwnersOfParent"),
    "eps": (
        "EarningsPerShareBasic",
        "EarningsPerShareBasicAndDiluted",
        "BasicEarningsLossPerShare",
        "BasicAndDilutedEarningsLossPerShare",
        "EarningsPerShareDiluted",
        "DilutedEarningsLossPerShare",
    ),
    "dividend_per_share": ("CommonStockDividendsPerShareDeclared",),
}
# A bank tags its fees alone as revenue from contracts with customers.
_BANK_CONCEPTS = {"InterestIncomeExpenseNet", "NoninterestIncome"}
_DAYS_IN_A_YEAR = range(340, 390)
_DAYS_BETWEEN_YEARS = range(8)


def tagged_figures(facts: Sequence[Fact]) -> dict[str, Figure]:
    yearly: dict[str, list[Fact]] = {}
    for fact in facts:
        if fact.currency and _days(fact.period_start, fact.period_end) in _DAYS_IN_A_YEAR:
            yearly.setdefault(fact.concept.rpartition(":")[2], []).append(fact)
    if yearly.keys() >= _BANK_CONCEPTS:
        yearly = {name: some for name, some in yearly.items() if "FromContract" not in name}
    # Other concepts are also tagged for years to come.
    results = [fact for name in _CONCEPTS["net_profit"] for fact in yearly.get(name, [])]
    year_end = max((fact.period_end or "" for fact in results), default=None)
    figures = {}
    for figure, concepts in _CONCEPTS.items():
        for concept in concepts:
            if found := _figure(yearly.get(concept, []), year_end, concept):
                figures[figure] = found
                break
    return figures


def _figure(facts: list[Fact], year_end: str | None, concept: str) -> Figure | None:
    this = next((fact for fact in facts if fact.period_end == year_end), None)
    if this is None or this.currency is None or isinstance(this.value, str):
        return None
    priors = [
        fact.value
        for fact in facts
        if fact.currency == this.currency
        and not isinstance(fact.value, str)
        and _days(fact.period_end, this.period_start) in _DAYS_BETWEEN_YEARS
    ]
    prior = priors[0] if priors else None
    return Figure(this.value, prior, this.currency, None, this.label or concept)


def _days(start: str | None, end: str | None) -> int:
    """-1 where there is no such period."""
    try:
        return (date.fromisoformat(end or "") - date.fromisoformat(start or "")).days
    except ValueError:
        return -1
