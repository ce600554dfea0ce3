import re
from dataclasses import replace

import pytest

from pragsum.documents.model import Document, Fact
from pragsum.documents.reading import parse_document
from pragsum.figures import key_figures
from pragsum.summary import Figure
from tests.pragsum.documents.markup import PROSE, RESOURCES, number, page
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


def test_a_fee_line_that_is_tagged_as_revenue_from_contracts_gives_way_to_the_printed_total():
    fees = year("us-gaap:RevenueFromContractWithCustomerExcludingAssessedTax", 20_100_000.0)
    facts = (year("us-gaap:NetIncomeLoss", -11_500_000.0), fees)
    assert found(AMERICAN, facts=facts)["revenue"][0] == 90_300_000


def test_a_translation_for_convenience_is_not_taken_though_it_comes_first():
    own = [replace(year("NetIncomeLoss", 7e6, number), currency="CNY") for number in (2024, 2023)]
    assert figures_of(year("NetIncomeLoss", 1e6), *own)["net_profit"].currency == "CNY"


@pytest.mark.parametrize(("paid", "dividend"), [(2e6, 0.5), (8e6, 2.0), (7e6, None)])
def test_a_quarters_dividend_that_is_tagged_as_the_years_is_known_by_what_was_paid(paid, dividend):
    figure = figures_of(
        year("us-gaap:NetIncomeLoss", 2e7),
        year("us-gaap:EarningsPerShareBasic", 5.0),
        year("us-gaap:CommonStockDividendsPerShareDeclared", 0.5),
        year("us-gaap:DividendsCash", paid),
    )["dividend_per_share"]
    assert (figure and figure.value) == dividend


def filed(body, hidden=""):
    return key_figures(parse_document(page(RESOURCES.format(hidden=hidden) + body), ".html"))


def profit(text, context="year", more=""):
    return f"<p>{PROSE} {number(text, context, more=more)}</p>".replace("Revenue", "ProfitLoss")


def test_a_rounded_duplicate_gives_way_to_the_exact_fact():
    rounded, exact = 'scale="6" decimals="-5"', 'scale="3" decimals="-3"'
    assert (
        filed(profit("4.7", more=rounded) + profit("4650", more=exact))["net_profit"].value
        == 4.65e6
    )


def test_the_groups_facts_are_taken_where_a_dimension_marks_them_and_not_the_parents():
    group = """<xbrli:context id="group"><xbrli:entity><xbrli:segment>
        <xbrldi:explicitMember dimension="bus:GroupCompanyDataDimension">bus:Consolidated
        </xbrldi:explicitMember></xbrli:segment></xbrli:entity><xbrli:period>
        <xbrli:startDate>2023-02-01</xbrli:startDate><xbrli:endDate>2024-01-31</xbrli:endDate>
        </xbrli:period></xbrli:context></ix:resources>"""
    resources = RESOURCES.format(hidden="").replace("</ix:resources>", group)
    document = parse_document(page(resources + profit(12000) + profit(750000, "group")), ".html")
    assert key_figures(document)["net_profit"].value == 750_000


def test_inline_xbrl_in_a_default_namespace_gives_its_facts():
    markup = (RESOURCES.format(hidden="") + profit(750000)).replace("</ix:", "</")
    markup = re.sub(r"<ix:(\w+)", r'<\1 xmlns="http://www.xbrl.org/2013/inlineXBRL"', markup)
    assert key_figures(parse_document(page(markup), ".html"))["net_profit"].value == 750_000
