import pytest

from tests.pragsum.figures.reports import AMERICAN, BRITISH, found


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
