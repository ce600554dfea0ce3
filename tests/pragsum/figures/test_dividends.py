import pytest

from tests.pragsum.figures.reports import AMERICAN, BRITISH, found, read


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("A final dividend of 4.1p makes a total for the year of 6.3p (2023: 5.8p).", 0.058),
        ("The final dividend is 4.1p. This brings the total for the year to 6.3p.", None),
        ("We raised the full-year dividend by 8.6% to 6.3 pence per share.", None),
        ("The total dividend for 2024 is £0.063 per share.", None),
    ],
)
def test_the_dividend_is_the_total_declared_for_the_year(sentence, expected):
    figures = found(sentence + BRITISH, fiscal_year=2024)
    assert figures["dividend_per_share"] == (0.063, expected, "GBP")


@pytest.mark.parametrize(
    "sentence",
    [
        "We paid an interim dividend. The Board recommends a final dividend of 4.1p.",
        "The total dividend of £2.4 million will be paid from reserves.",
        "The total dividend for 2023 was 5.8p.",
        "Last year’s total dividend of 5.8p was covered twice.",
        "With the special dividend, the total dividend is 26.3p.",
        "We target a total dividend of 7.0p.",
        "The total dividend is 6.3p. The total dividend is 6.8p.",
        "Fees rose, making a total for the year of 6.3p.",
    ],
)
def test_a_part_a_sum_of_money_another_year_or_a_contradiction_is_no_dividend(sentence):
    assert "dividend_per_share" not in found(sentence + BRITISH, fiscal_year=2024)


def test_a_row_that_may_be_what_was_paid_in_the_year_is_not_taken():
    assert "dividend_per_share" not in found(BRITISH + "Dividends per share | 5.9p | 5.5p")


def test_cents_are_those_of_the_statements_currency():
    text = "The total dividend is 12.5 cents." + AMERICAN.replace("Cash dividends", "Cash flow")
    assert found(text)["dividend_per_share"] == (0.125, None, "USD")


PARTS = """
An interim dividend of 2.2p (2023: 2.0p) was paid in November.
The Board recommends a final dividend of 4.1p (2023: 3.8p).
"""


def test_a_dividend_given_as_its_parts_is_added_up():
    assert found(PARTS + BRITISH)["dividend_per_share"] == (0.063, 0.058, "GBP")
    assert "dividend_per_share" not in found(
        PARTS + "A second interim dividend followed." + BRITISH
    )


@pytest.mark.parametrize(("paid", "is_given"), [("3,000", True), ("12,000", False)])
def test_a_quarters_rate_is_not_given_as_the_years(paid, is_given):
    closing = 20_000 + 4_000 - 2_000 - int(paid.replace(",", ""))
    flows = f"""---
        CONSOLIDATED STATEMENTS OF CASH FLOWS
        (In thousands)
        Year Ended December 31,
        2024 | 2023
        Cash flows from operating activities:
        Net (loss) income | (11,500) | 5,600
        Depreciation | 15,500 | 1,400
        Net cash provided by operating activities | 4,000 | 7,000
        Cash flows from investing activities:
        Purchases of property and equipment | (2,000) | (1,000)
        Net cash used in investing activities | (2,000) | (1,000)
        Cash flows from financing activities:
        Dividends paid | ({paid}) | (2,400)
        Net cash used in financing activities | ({paid}) | (2,400)
        Cash at beginning of year | 20,000 | 16,400
        Cash at end of year | {closing:,} | 20,000
        See accompanying notes.
    """
    assert ("dividend_per_share" in found(AMERICAN + flows)) == is_given


def test_the_statement_of_equity_gives_the_dividend_of_each_year():
    equity = """---
        Dividends declared ($0.30 per share) | (7,290) | (7,290)
        Balance at December 31, 2023 | 50,000 | 81,000
        Dividends declared ($0.36 per share) | (9,000) | (9,000)
        Balance at December 31, 2024 | 29,500 | 60,500
    """
    text = AMERICAN.replace("Cash dividends", "Cash flow") + equity
    assert found(text, fiscal_year=2024)["dividend_per_share"] == (0.36, 0.3, "USD")


@pytest.mark.parametrize(
    ("sentence", "missing"),
    [
        ("The directors do not recommend the payment of a dividend.", "none"),
        ("We have never declared or paid cash dividends.", "none"),
        ("No dividends are paid on restricted shares.", "not_printed"),
        (
            "An interim dividend of 2.2p was paid. We do not propose a final dividend.",
            "not_printed",
        ),
        ("We had a good year.", "not_printed"),
    ],
)
def test_no_dividend_is_told_from_one_that_was_not_found(sentence, missing):
    assert read(sentence + BRITISH).missing["dividend_per_share"] == missing


@pytest.mark.parametrize(
    ("rest", "dividend"),
    [
        (". An interim of 2.0p was paid in January.", 0.06),
        (", making 6.0p for the year.", 0.06),
        (", which gives a total of 6.0p.", 0.06),
        (", after 2.0p paid at the half year.", None),
    ],
)
def test_a_final_dividend_is_not_the_years_where_other_words_tell_of_an_interim(rest, dividend):
    text = f"The Board recommends a final dividend of 4.0p per share{rest}{BRITISH}"
    assert found(text).get("dividend_per_share", [None])[0] == dividend
