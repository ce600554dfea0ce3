from pragsum.documents.model import Document, Fact
from pragsum.figures import key_figures
from pragsum.summary import Figure
from tests.pragsum.figures.reports import AMERICAN, found


def year(concept, value, number=2024, label=None):
    return Fact(concept, value, "USD", f"{number}-01-01", f"{number}-12-31", label)


def figures_of(*facts):
    return key_figures(Document((), "en", facts=facts))


def test_the_latest_whole_year_is_taken_with_the_year_before_it():
    figures = figures_of(
        year("us-gaap:NetIncomeLoss", 3e6, 2022),
        Fact("us-gaap:NetIncomeLoss", 9e5, "USD", "2024-10-01", "2024-12-31"),
        year("us-gaap:NetIncomeLoss", -5e6, label="Net loss"),
        year("us-gaap:NetIncomeLoss", 4e6, 2023),
    )
    assert figures["net_profit"] == Figure(-5e6, 4e6, "USD", None, "Net loss")


def test_ifrs_facts_give_total_profit_and_basic_earnings():
    figures = figures_of(
        year("ifrs-full:Revenue", 8e7),
        year("ifrs-full:ProfitLossAttributableToOwnersOfParent", 5e6),
        year("ifrs-full:ProfitLoss", 6e6),
        year("ifrs-full:DilutedEarningsLossPerShare", 0.48),
        year("ifrs-full:BasicEarningsLossPerShare", 0.5),
    )
    assert [one and one.value for one in figures.values()] == [8e7, 6e6, 0.5, None]


def test_a_concept_tagged_only_for_an_earlier_year_is_not_given():
    facts = year("us-gaap:NetIncomeLoss", 1e6), year("us-gaap:Revenues", 7e6, 2023)
    assert figures_of(*facts)["revenue"] is None


def test_a_banks_fees_are_not_its_revenue():
    figures = figures_of(
        year("us-gaap:NetIncomeLoss", 1e6),
        year("us-gaap:InterestIncomeExpenseNet", 9e6),
        year("us-gaap:NoninterestIncome", 2e6),
        year("us-gaap:RevenueFromContractWithCustomerExcludingAssessedTax", 1.5e6),
    )
    assert figures["revenue"] is None


def test_facts_come_first_and_the_printed_statement_fills_their_gaps():
    figures = found(AMERICAN, facts=(year("us-gaap:NetIncomeLoss", -11_500_400.0),))
    assert (figures["net_profit"][0], figures["revenue"][0]) == (-11_500_400, 90_300_000)
