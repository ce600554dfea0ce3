import pytest

from tests.pragsum.figures.reports import ACCOUNTS, read, values

LINE = "Borrowings | 14 | (1,200) | (1,500)"


@pytest.mark.parametrize(
    "label",
    ["Invoice discounting", "Notes due 2027", "Borrowings and derivatives", "Operating line"],
)
def test_borrowings_by_other_names_are_added(label):
    assert values(ACCOUNTS.replace(LINE, LINE.replace("Borrowings", label)))["debt"] == 7.2e6


@pytest.mark.parametrize(
    "line",
    [
        "B0rr0wings | 14 | (1,200) | (1,500)",
        "Murabaha | (1,200) | (1,500)",
        "Financial liabilities | (1,200) | (1,500)",
        "14 | (1,200) | (1,500)",
        "Borrowings",
    ],
)
def test_a_line_that_may_be_debt_and_is_not_known_makes_debt_null_and_not_too_low(line):
    assert read(ACCOUNTS.replace(LINE, line)).missing["debt"] == "unreadable"


def test_an_unknown_liability_is_not_taken_for_no_debt():
    assert read(ACCOUNTS.replace("Borrowings", "Murabaha")).missing["debt"] == "not_printed"


def test_a_line_that_starts_with_a_dash_carries_on_the_label_above():
    parted = "Borrowings – secured | (200) | (500)\n– other | (1,000) | (1,000)"
    assert values(ACCOUNTS.replace(LINE, parted))["debt"] == 7.2e6
