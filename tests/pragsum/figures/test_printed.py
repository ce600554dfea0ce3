import json
from math import isclose

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.reading import parse_document, read_document
from pragsum.figures import FIGURE_NAMES, key_figures, read_statements, red_flags
from pragsum.summary import Figure
from tests.pragsum.figures.reports import (
    AMERICAN,
    AMERICAN_FIGURES,
    BRITISH,
    BRITISH_FIGURES,
    found,
    report,
)

BRITISH_TOP = BRITISH[: BRITISH.index("Profit/(loss) for the year")]
US_LAW = "These statements follow principles generally accepted in the United States of America."


def without(figures, *names):
    return {name: figure for name, figure in figures.items() if name not in names}


@pytest.mark.parametrize("gap", ["\t", " "])
def test_a_statement_reads_the_same_with_tabs_or_spaces_between_cells(gap):
    assert found(BRITISH, gap=gap) == BRITISH_FIGURES
    assert found(AMERICAN, gap=gap) == AMERICAN_FIGURES


def test_a_statement_reads_the_same_through_the_plain_text_reader():
    letter = "We made and sold more kettles this year than in any year before it.\n" * 5
    document = parse_document((letter + BRITISH.replace(" | ", "  ")).encode(), ".txt")
    assert key_figures(document)["eps"].value == 0.391


def test_a_figure_has_its_page_and_its_label_as_printed():
    figures = key_figures(report("Our year\n---" + BRITISH.replace("Earnings", "---\nEarnings")))
    assert figures["revenue"] == Figure(48_310_000, 41_020_000, "GBP", 2, "Revenue")
    assert figures["eps"] == Figure(0.391, -0.1, "GBP", 3, "Earnings per share: Basic")
    assert figures["dividend_per_share"] is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Note | 2024 | 2023\n£’000 | £’000", "Note\nYear to\n2024\n£000\nYear to\n2023\n£000"),
        ("Note | 2024 | 2023", "Note | 2023/24 | 2022/23"),
        ("Note | 2024 | 2023", "Note | 31.03.24 | 31.03.23"),
        ("Note | 2024 | 2023", "2024 | 2023¹"),
        ("Note | 2024 | 2023", "Signed on 12 June 2025 Note | 2024 | 2023"),
        ("Consolidated income statement", "Chartered Accountants and Statutory Auditor"),
        ("4,692", "46,92"),
        ("Profit/(loss) for the year", "Loss/(profit) for the year"),
        ("Revenue | 3", "Revenue (note 3)"),
        ("Revenue | 3", "Revenue | 3, 4"),
        ("Revenue | 3", "T urnover | 2.1a"),
        ("Revenue | 3", "Revenue ........ 3"),
        ("before tax | ", "before tax . . . . . . . "),
        ("Revenue | 3", "Turnover\nExisting | 40,000 | 41,020\nAcquired | 8,310 | –\n3"),
        ("(1,480)\nTaxation", "(1,480) Taxation"),
        ("Profit/(loss) for the year", "Pro t for the year attributable to\nthe owners"),
        ("Profit/(loss) for the year", "What is left for our shareholders"),
        ("Earnings per share", "Adjusted earnings per share | 44.0p | 2.0p\nEarnings per share"),
        ("share\nBasic | 9 | 39.1p | (10.0)p", "share (pence)\nBasic | 9 | 39.1 | (10.0)"),
        ("39.1p | (10.0)p", "39.1 pence | (10.0) pence"),
        ("Earnings per", "---\nIncome statement continued\nNote | 2024 | 2023\nEarnings per"),
    ],
)
def test_the_way_a_statement_is_set_does_not_change_its_figures(old, new):
    assert old in BRITISH
    assert found(BRITISH.replace(old, new)) == BRITISH_FIGURES


def test_the_earlier_year_may_come_first():
    rows = [line.split(" | ") for line in BRITISH.splitlines()]
    turned = [[*row[:-2], row[-1], row[-2]] if len(row) > 2 else row for row in rows]
    assert found("\n".join(map(" | ".join, turned))) == BRITISH_FIGURES


def test_headings_out_of_line_are_ordered_as_in_the_other_tables_or_not_at_all():
    staggered = BRITISH.replace("Note | 2024 | 2023", "2023\nNote 2024 restated")
    assert found(staggered) == {}
    assert found(staggered + "Notes to the accounts\n" + "2024 | 2023\n" * 3) == BRITISH_FIGURES


def test_the_total_columns_are_taken_and_never_the_underlying_ones():
    assert found("""
        Group income statement
        2024 | 2023
        Note | Underlying | Exceptional | Total | Underlying | Exceptional | Total
        £m | £m | £m | £m | £m | £m
        Revenue | 2 | 410.5 | – | 410.5 | 380.0 | – | 380.0
        Operating costs | (360.5) | (20.0) | (380.5) | (340.0) | (5.0) | (345.0)
        Finance costs | 4 | (2.0) | – | (2.0) | (3.0) | – | (3.0)
        Profit before tax | 48.0 | (20.0) | 28.0 | 37.0 | (5.0) | 32.0
        Tax | (12.0) | 5.0 | (7.0) | (9.0) | 1.0 | (8.0)
        Profit for the year | 36.0 | (15.0) | 21.0 | 28.0 | (4.0) | 24.0
        Basic earnings per share | 7 | 18.0p | 10.5p | 14.0p | 12.0p
    """) == {
        "revenue": (410_500_000, 380_000_000, "GBP"),
        "net_profit": (21_000_000, 24_000_000, "GBP"),
        "eps": (0.105, 0.12, "GBP"),
    }


@pytest.mark.parametrize(("order", "profit"), [("Group | Company", 75e3), ("Company | Group", 9e3)])
def test_the_group_is_taken_on_whichever_side_of_the_parent_it_stands(order, profit):
    figures = found(f"""
        Income statements
        {order}
        2024 | 2023 | 2024 | 2023
        €’000 | €’000 | €’000 | €’000
        Revenue | 900 | 800 | 120 | 110
        Expenses | (800) | (720) | (108) | (102)
        Profit before tax | 100 | 80 | 12 | 8
        Tax | (25) | (20) | (3) | (2)
        Profit for the year | 75 | 60 | 9 | 6
    """)
    assert figures["net_profit"][0] == profit


DISCONTINUED = """Profit from continuing operations | 4,692 | (1,200)
Loss from discontinued operations | (1,092) | (600)
Profit/(loss) for the year | 3,600 | (1,800)
Basic earnings per share
From continuing operations | 39.1p | (10.0)p
"""


def test_total_operations_are_taken_over_continuing_ones():
    figures = found(BRITISH_TOP + DISCONTINUED + "From total operations | 30.0p | (15.0)p")
    assert figures["net_profit"] == (3_600_000, -1_800_000, "GBP")
    assert figures["eps"] == (0.3, -0.15, "GBP")


def test_earnings_of_continuing_operations_do_not_stand_in_for_the_total():
    assert "eps" not in found(BRITISH_TOP + DISCONTINUED)


def test_a_row_of_amounts_a_share_labelled_net_income_is_not_the_net_profit():
    text = AMERICAN.replace("Net (loss) income |", "Consolidated net (loss) income |")
    assert found(text.replace("Basic | $", "Net (loss) income | $")) == AMERICAN_FIGURES


def test_a_loss_printed_without_brackets_is_negative():
    assert found("""
        Consolidated Statements of Loss and Comprehensive Loss
        (Expressed in Canadian dollars)
        Note | 2024 $ | 2023 $
        Expenses
        Drilling | 6 | 1,904,220 | 1,310,400
        Office | 301,150 | 280,310
        Wages | 450,000 | 400,000
        Net loss and comprehensive loss | 2,655,370 | 1,990,710
        Basic and diluted loss per share | $0.03 | $0.02
    """) == {"net_profit": (-2_655_370, -1_990_710, "CAD"), "eps": (-0.03, -0.02, "CAD")}


@pytest.mark.parametrize(
    ("sentence", "currency"),
    [
        ("The financial statements are presented in Australian dollars.", "AUD"),
        ("This report is made under the Corporations Act 2001.", "AUD"),
        ("The Group’s presentation currency is the New Zealand dollar.", "NZD"),
        ("We sell in Canadian dollars too. " + US_LAW, "USD"),
        ("We had a good year.", None),
    ],
)
def test_a_bare_dollar_is_the_one_that_the_report_names_or_none(sentence, currency):
    figures = found(AMERICAN.replace(US_LAW, sentence))
    assert {figure[2] for figure in figures.values()} == ({currency} if currency else set())


def test_earnings_a_share_keep_a_currency_of_their_own():
    figures = found(BRITISH.replace("£’000", "US$’000"))
    assert (figures["revenue"][2], figures["eps"][2]) == ("USD", "GBP")


@pytest.mark.parametrize(
    ("heading", "revenue"),
    [
        ("(In millions, except shares, which are in thousands)", 90_300e6),
        ("(Shares in thousands, dollars in millions)", 90_300e6),
        ("(Dollars and shares in thousands)", 90_300e3),
        ("($000)", 90_300e3),
    ],
)
def test_the_scale_is_that_of_the_amounts(heading, revenue):
    text = AMERICAN.replace("(In thousands, except per share amounts)", heading)
    assert found(text)["revenue"][0] == revenue


def test_a_scale_that_the_header_has_lost_comes_from_the_highlights_or_nothing_is_given():
    text = AMERICAN.replace("(In thousands, except per share amounts)\n", "")
    assert found("Revenue grew to $90.3 million." + text) == AMERICAN_FIGURES
    assert found(text) == {}
    assert found("Revenue was $90.3 billion, and one plant cost $11.5 million." + text) == {}


def test_earnings_with_no_unit_take_it_from_the_highlights_or_the_shares_or_are_not_given():
    text = BRITISH.replace("39.1p | (10.0)p", "39.1 | (10.0)").replace("38.4p | (10.0)p", "38 | 9")
    assert found("Earnings rose to 39.1p a share." + text) == BRITISH_FIGURES
    text = "We give some amounts in pence." + text.replace("39.1 | (10.0)", "3.91 | (1.00)")
    assert found(text) == without(BRITISH_FIGURES, "eps")
    shares = "The weighted average number of shares was 120,000,000."
    assert found(text + shares)["eps"] == (0.0391, -0.01, "GBP")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Consolidated income statement", "Adjusted income statement"),
        ("Consolidated income statement", "Consolidated balance sheet.\nCompany income statement"),
        ("For the year ended 31 March 2024", "Three months ended 31 March"),
        ("Note | 2024 | 2023", "Note"),
    ],
)
def test_a_table_that_is_not_surely_the_statutory_one_gives_nothing(old, new):
    assert found(BRITISH.replace(old, new)) == {}


def test_a_result_that_does_not_add_up_is_not_given():
    assert found(BRITISH.replace("4,692", "4,892")).keys() == {"revenue"}


def test_last_years_amount_is_left_out_where_it_does_not_add_up():
    assert found(BRITISH.replace("41,020", "1,020"))["revenue"] == (48_310_000, None, "GBP")


def test_an_older_years_statement_is_not_this_years():
    assert found(BRITISH, fiscal_year=2024) == BRITISH_FIGURES
    assert found(BRITISH, fiscal_year=2026) == {}


def test_earnings_of_the_wrong_sign_are_not_given():
    assert found(BRITISH.replace("39.1p", "(39.1)p")) == without(BRITISH_FIGURES, "eps")


def test_scanned_earnings_must_be_read_twice():
    assert found(BRITISH, ocr_pages=(1,)) == without(BRITISH_FIGURES, "eps")
    assert found("Earnings were 39.1p." + BRITISH, ocr_pages=(1,)) == BRITISH_FIGURES


def test_the_audited_statement_wins_over_a_rounded_one_in_the_review():
    review = BRITISH.replace("48,310", "48,300").replace("(30,110)", "(30,100)")
    prose = "We sold kettles and toasters at home and abroad.\n" * 150
    audited = "Chartered Accountants" + BRITISH + "The notes form part of these accounts."
    assert found(review + prose + audited) == BRITISH_FIGURES


def test_a_bank_has_no_revenue():
    top = AMERICAN[: AMERICAN.index("Revenues:")] + (
        "Interest on loans | $ 70,200 | $ 61,000 | $ 55,500\n"
        "Wealth management revenue | 20,100 | 18,000 | 12,000\n"
        "Total noninterest expense | 101,300 | 72,000 | 62,500\n"
    )
    text = top + AMERICAN[AMERICAN.index("(Loss) income before") :]
    assert found(text) == without(AMERICAN_FIGURES, "revenue")


def test_one_kind_of_revenue_among_several_is_not_given():
    text = AMERICAN.replace("Total revenues | 90,300 | 79,000 | 67,500\n", "")
    assert "revenue" not in found(text.replace("Products", "Product revenue"))


def test_two_years_of_weeks_may_end_in_one_calendar_year():
    dates = "December 28, 2024 | January 1, 2024 | December 31, 2022"
    assert found(AMERICAN.replace("2024 | 2023 | 2022", dates)) == AMERICAN_FIGURES


@given(
    sales=st.integers(10_000, 9_000_000),
    costs=st.integers(1_000, 9_000_000),
    style=st.sampled_from(["({})", "-{}", "−{}"]),
    gap=st.sampled_from(["\t", " "]),
)
def test_whatever_a_statement_prints_comes_back_exactly(sales, costs, style, gap):
    def cell(amount):
        return style.format(f"{-amount:,}") if amount < 0 else f"{amount:,}"

    profit = sales - costs - 7
    figures = found(
        f"""
        Consolidated income statement
        Note | 2024 | 2023
        €’000 | €’000
        Revenue | 4 | {cell(sales)} | 5,000
        Operating expenses | {cell(-costs)} | {cell(-4000)}
        Profit before tax | {cell(sales - costs)} | 1,000
        Tax | {cell(-7)} | {cell(-250)}
        Profit for the year | {cell(profit)} | 750
        """,
        gap=gap,
    )
    expected = {"revenue": (sales * 1e3, 5e6, "EUR"), "net_profit": (profit * 1e3, 75e4, "EUR")}
    assert figures == (expected if profit else {})


@given(st.data())
def test_a_damaged_statement_never_raises(data):
    pieces = (BRITISH + AMERICAN + DISCONTINUED).replace("\n", " \n ").split(" ")
    junk = st.sampled_from(["", "\n", "|", "–", "0", "(", ")", "%", "2024", "$", ".", "1,2,3"])
    for place, piece in data.draw(st.lists(st.tuples(st.integers(0, len(pieces) - 1), junk))):
        pieces[place] = piece
    document = report(" ".join(pieces))
    assert tuple(key_figures(document)) == FIGURE_NAMES
    assert red_flags(document) == ()


def test_an_empty_document_has_every_key_and_no_figure():
    assert key_figures(report("")) == dict.fromkeys(FIGURE_NAMES)


@pytest.mark.parametrize("name", ["a85dba6c.pdf", "31e16caf.pdf", "betmakers_2022.pdf"])
def test_published_reports_give_their_labelled_figures_and_warnings(shared_data, name):
    folder = shared_data / "reports"
    expected = json.loads((folder / "expected.json").read_text("utf-8"))[name]
    document = read_document(folder / name)
    figures = read_statements(document).figures
    for key, accepted in expected["figures"].items():
        assert any(isclose(figures[key].value, value) for value in accepted)
        assert figures[key].currency == expected["currency"]
    assert ("going_concern" in [flag.kind for flag in red_flags(document)]) == expected[
        "going_concern"
    ]
