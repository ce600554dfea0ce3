import pytest

from pragsum.figures import FIGURES, key_figures
from pragsum.figures.model import Period
from tests.pragsum.documents.fiction import report
from tests.pragsum.figures.reports import (
    ACCOUNTS,
    AMERICAN,
    BALANCE_SHEET,
    BRITISH,
    CASH_FLOW,
    read,
    values,
)

VALUES = {
    "revenue": 48_310e3, "pretax_profit": 6_150e3, "net_profit": 4_692e3, "eps": 0.391,
    "operating_cash_flow": 6_095e3, "capex": 3_710e3, "cash": 4_215e3, "debt": 7_200e3,
    "total_assets": 41_035e3, "equity": 25_692e3,
}  # fmt: skip


def line(statements, kind, label):
    return next(one for one in statements.statements[kind].lines if one.label == label)


@pytest.mark.parametrize("gap", ["\t", " "])
def test_three_statements_give_their_figures_and_say_why_the_others_are_null(gap):
    assert values(ACCOUNTS, gap=gap) == VALUES
    missing = read(ACCOUNTS, gap=gap).missing
    assert missing == {"operating_profit": "not_printed", "dividend_per_share": "not_printed"}


def test_a_summarys_figures_are_those_of_the_statements():
    assert key_figures(report(ACCOUNTS)).items() <= read(ACCOUNTS).figures.items()


def test_every_line_has_its_label_periods_values_page_and_proof():
    statements = read(ACCOUNTS)
    sheet = statements.statements["balance_sheet"]
    assert sheet.periods == (Period(2024, "2024-03-31"), Period(2023, "2023-03-31"))
    assert len(sheet.lines) == len(BALANCE_SHEET.strip().splitlines()) - 4
    assert all(all(one.proved) for one in sheet.lines)
    loans = line(statements, "cash_flow", "Repayment of loans")
    assert (loans.values, loans.page, loans.figure) == ((-1_220e3, -900e3), 3, None)
    rows = [row for row in statements.rows() if row.figure == "debt" and row.year == 2024]
    assert [(row.label, row.value) for row in rows] == [
        ("Borrowings", -1.2e6),
        ("Borrowings", -6e6),
    ]


def test_amounts_a_share_and_counts_of_shares_have_units_of_their_own():
    assert line(read(ACCOUNTS), "income_statement", "Diluted").values == (0.384, -0.1)
    count = read(AMERICAN).statements["income_statement"].lines[-2]
    assert (count.measure, count.values[0], count.currency) == ("shares", 25e6, None)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("New loans | – | 2,500", "New loans | 2,500"),
        ("Total assets | 41,035", "41,035"),
        ("Total equity | 25,692", "25,692"),
        ("Net cash from operating activities | 6,095", "6,095"),
        (
            "Current liabilities\n",
            "---\nBalance sheet continued\n2024 | 2023\nCurrent liabilities\n",
        ),
        ("Current liabilities\nTrade", "Trade"),
        (
            "Goodwill | 11 | 6,100 | 6,100",
            "Goodwill | C1(a) | 6,100 | 6,100\nof which new | 900 | 40",
        ),
        (
            "Share capital | 15",
            "Authorized shares — 5,000\nShare capital of 10p shares issued in 2021",
        ),
        ("Borrowings | 14 | (6,000)", "Term loan, net of issuance costs | (6,000)"),
        ("2024 | 2023\n£’000 | £’000\nCash flows", "2024 | 2023\nCash flows"),
    ],
)
def test_the_way_the_statements_are_set_does_not_change_the_figures(old, new):
    assert old in ACCOUNTS
    expected = dict(VALUES)
    if new == "41,035":
        # No other total repeats it, so it can't be told from a subtotal.
        del expected["total_assets"]
    assert values(ACCOUNTS.replace(old, new)) == expected


def test_sums_place_a_lone_amount_under_its_year_and_without_them_it_has_none():
    blank = ACCOUNTS.replace("New loans | – | 2,500", "New loans | 2,500")
    assert line(read(blank), "cash_flow", "New loans").values == (0, 2.5e6)
    stray = blank + "Assets bought on credit | 1,750"
    assert line(read(stray), "cash_flow", "Assets bought on credit").values == (None, None)


def test_a_misprinted_amount_is_not_proved_and_gives_no_figure():
    statements = read(ACCOUNTS.replace("(3,710)", "(3,170)"))
    purchase = line(statements, "cash_flow", "Purchase of property, plant and equipment")
    assert purchase.proved == (False, True)
    assert statements.missing["capex"] == "unreadable"


LOST_MINUS = """
Consolidated income statement
Note | 2024 | 2023
£’000 | £’000
Revenue | 3 | 48,312 | 41,075
Cost of sales | 39,104 | 25,310
Gross profit | 9,208 | 15,765
Administrative expenses | 12,640 | 11,420
{} | 3,432 | 4,345
Taxation | 7 | 950 | 950
Result for the year | 2,482 | 3,395
Basic earnings per share | 9 | 7.7p | 8.3p
"""


@pytest.mark.parametrize("label", ["Result before tax", "Profit/(loss) before tax"])
def test_a_loss_whose_minus_was_lost_is_never_given_as_a_profit(label):
    statements = read(LOST_MINUS.format(label))
    assert [name for name, one in statements.figures.items() if one] == ["revenue"]
    assert statements.missing["net_profit"] == "unreadable"


@pytest.mark.parametrize(
    ("unit", "revenue"),
    [
        ("INR crore", 48_310e7),
        ("(Rs. in lakhs)", 48_310e5),
        ("INR arab", None),
        ("(in myriads of £)", None),
    ],
)
def test_crore_and_lakh_are_scales_and_an_unknown_scale_is_never_whole_units(unit, revenue):
    text = BRITISH.replace("£’000 | £’000", unit).split("Earnings")[0]
    assert values(text).get("revenue") == revenue


def test_a_translation_for_convenience_is_left_out_even_where_it_comes_first():
    text = """
        Consolidated statements of operations (in thousands)
        2024 | 2024 | 2023
        US$ | RMB | RMB
        Revenues | 1,000 | 7,000 | 6,300
        Cost of revenues | (700) | (4,900) | (4,410)
        Income before income taxes | 300 | 2,100 | 1,890
        Income taxes | (100) | (700) | (630)
        Net income | 200 | 1,400 | 1,260
    """
    profit = read(text).figures["net_profit"]
    assert (profit.value, profit.prior, profit.currency) == (1.4e6, 1.26e6, "CNY")


def test_restated_comparatives_are_taken_over_those_first_reported():
    text = """
        Consolidated income statement
        2024 | 2023 | 2023
        As reported | Restated
        £’000 | £’000 | £’000
        Revenue | 48,312 | 42,075 | 41,075
        Operating costs | (42,112) | (37,025) | (37,025)
        Profit before tax | 6,200 | 5,050 | 4,050
        Taxation | (1,550) | (1,200) | (950)
        Profit for the year | 4,650 | 3,850 | 3,100
    """
    assert read(text).figures["revenue"].prior == 41_075e3


def test_a_first_report_with_one_column_gives_figures_with_no_prior():
    rows = (row.rpartition(" | ")[0] or row for row in BRITISH.splitlines())
    revenue = read("\n".join(rows)).figures["revenue"]
    assert (revenue.value, revenue.prior) == (48_310e3, None)


def test_the_parents_statements_do_not_stand_in_for_the_groups():
    parent = BALANCE_SHEET.replace("Consolidated", "Company")
    assert read(BRITISH + parent).statements["balance_sheet"] is None
    schedule = "The consolidated financial statements are in Exhibit 13.\n(Parent company only)\n"
    assert values(AMERICAN.replace("CONSOLIDATED", schedule + "CONDENSED")) == {}


def test_of_two_companies_statements_the_first_is_the_reports_own():
    investee = AMERICAN.replace("90,300", "91,300").replace("70,200", "71,200")
    assert values(AMERICAN + "---" + investee.replace("60,000", "61,000"))["revenue"] == 90_300e3


def test_what_is_no_annual_report_has_no_statements_and_no_figures():
    statements = read(ACCOUNTS, is_annual=False)
    assert not any(statements.statements.values())
    assert statements.missing == dict.fromkeys(FIGURES, "not_printed")


def test_debt_is_none_only_where_no_line_could_hold_it():
    free = ACCOUNTS.replace("Borrowings", "Provisions")
    assert read(free).missing["debt"] == "none"
    hidden = free.replace("Trade payables", "Creditors: amounts falling due within one year")
    assert read(hidden).missing["debt"] == "not_printed"


def test_it_says_whether_net_profit_includes_minorities():
    shared = "Profit/(loss) for the year | 4,692 | (1,200)\nOwners | 4,600 | (1,250)\n"
    text = BRITISH.replace(shared.partition("Owners")[0], shared + "Minority interests | 92 | 50\n")
    assert read(text).net_profit_includes_minorities is True
    assert read(BRITISH).net_profit_includes_minorities is None


@pytest.mark.parametrize(
    "header",
    ["53 weeks | 52 weeks\n2024 | 2023", "30 March 2024 | 25 March 2023"],
)
def test_a_year_of_53_weeks_is_told_by_its_heading_or_its_dates(header):
    text = BRITISH.replace("For the year ended 31 March 2024\nNote | 2024 | 2023", header)
    assert read(text).weeks == 53


@pytest.mark.parametrize("costs", ["Administrative expenses", "Employment expenses"])
def test_a_banks_income_before_costs_is_not_its_operating_profit(costs):
    statements = read(f"""
        Consolidated income statement
        £m | Note | 2024 | 2023
        Net interest income | 2 | 709.1 | 737.9
        Net fee and commission income | 3 | 505.4 | 450.6
        Operating income | 1,214.5 | 1,188.5
        {costs} | (700.2) | (690.0)
        Profit before tax | 514.3 | 498.5
        Tax | (120.1) | (110.0)
        Profit for the year | 394.2 | 388.5
    """)
    assert statements.industry == "bank"
    given = [name for name, one in statements.figures.items() if one]
    assert given == ["pretax_profit", "net_profit"]


def test_the_cash_flow_that_shares_the_result_is_the_groups_whatever_title_stands_over_it():
    untitled = CASH_FLOW.split("2024\n", 1)[1]
    parents = CASH_FLOW.replace("6,150 | (1,480)", "5,150 | (1,480)").replace("2,050", "3,050")
    parents = parents.replace("(3,710)", "(3,810)").replace("| 110 |", "| 210 |")
    assert values(BRITISH + "---\n" + untitled + parents)["capex"] == 3_710e3


def test_an_untitled_statement_under_the_auditors_signature_is_read():
    report_end = """
        We report as follows: in our opinion the accounts follow the Companies Act 2006
        Hale & Orme LLP, Statutory Auditor
        25 June 2024
    """
    assert values(report_end + BRITISH.split("2024\n", 1)[1])["net_profit"] == 4_692e3


def test_what_is_left_after_dividends_is_not_the_net_profit():
    rest = (
        "Dividends | (1,000) | (900)\nProfit/(loss) for the period | 3,692 | (2,100)\nEarnings per"
    )
    assert values(BRITISH.replace("Earnings per", rest))["net_profit"] == 4_692e3


@pytest.mark.parametrize(
    ("first", "second", "cash"),
    [
        ("Cash on deposit", "Cash and cash equivalents", 4_000_000),
        ("Cash in hand", "Cash at bank", 4_215_000),
        ("Cash", "Cash equivalents", 4_215_000),
    ],
)
def test_of_two_lines_of_cash_the_whole_is_taken_or_the_parts_are_added(first, second, cash):
    lines = f"{first} | 215 | 40\n{second} | 4,000 | 2,900"
    text = ACCOUNTS.replace("Cash and cash equivalents | 4,215 | 2,940", lines)
    assert values(text)["cash"] == cash


@pytest.mark.parametrize(
    ("label", "missing"),
    [("Acquisition of subsidiary", "none"), ("Expenditure on the quarry", "not_printed")],
)
def test_capex_is_none_only_where_every_flow_is_known_to_be_something_else(label, missing):
    text = ACCOUNTS.replace("Purchase of property, plant and equipment", label)
    assert read(text.replace("sale of equipment", "sale of shares")).missing["capex"] == missing


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("Tax paid | (1,458)", "Tax paid | (13,648)", "operating_cash_flow"),
        ("Retained earnings | 24,492", "Retained earnings | (26,892)", "equity"),
    ],
)
def test_a_total_whose_minus_was_lost_is_null(old, new, name):
    assert read(ACCOUNTS.replace(old, new)).missing[name] == "unreadable"


@pytest.mark.parametrize(
    ("unit", "scale"),
    [
        ("£ in ten thousands", 1e4),
        ("In hundreds of millions of pounds", 1e8),
        ("£ thousand million", 1e9),
        ("£’000,000", 1e6),
        ("RMB’000", 1e3),
        ("RMB in thousands", 1e3),
    ],
)
def test_a_scale_of_several_words_is_read_whole(unit, scale):
    assert values(ACCOUNTS.replace("£’000 | £’000", unit))["revenue"] == 48_310 * scale


@pytest.mark.parametrize("printed", ["48 ,310", "48, 310"])
def test_a_gap_that_kerning_left_inside_an_amount_is_closed(printed):
    assert values(ACCOUNTS.replace("48,310", printed))["revenue"] == 48_310_000


@pytest.mark.parametrize(
    "title", ["Income statement of the parent company", "Statements of Income (Registrant only)"]
)
def test_a_title_may_name_the_parent_last(title):
    text = ACCOUNTS.split("Earnings per")[0].replace("Consolidated income statement", title)
    assert values("The consolidated financial statements are filed apart." + text) == {}


def test_a_short_period_that_may_head_either_column_is_given_to_neither():
    heading = "10 months\nYear ended | ended\n31 March 2024 | 31 March 2023"
    assert read(BRITISH.replace("Note | 2024 | 2023", heading)).weeks is None


def test_the_parents_table_is_not_the_groups_where_titles_follow_their_tables():
    table = BALANCE_SHEET.replace("Consolidated balance sheet\n", "")
    parents = table.replace("4,215", "1,215").replace("9,320", "12,320")
    pages = f"{table}Consolidated balance sheet\n{parents}Company balance sheet\n"
    assert values(f"{BRITISH}{pages}The Group's notes follow.").get("cash") in (None, 4_215e3)
