"""A statement with a third column, another entity's name or an unknown word of scale."""

import pytest

from tests.pragsum.figures.reports import found, read

LINES = {
    "Revenue": (48_310, 41_020),
    "Costs": (-42_160, -39_600),
    "Profit before tax": (6_150, 1_420),
    "Taxation": (-1_458, -280),
    "Profit for the year": (4_692, 1_140),
}


def statement(heading, order="ab"):
    """In `order`, a is this year and b the last, and A and B are twice those."""
    rows = (
        " | ".join([label, *(f"{(a, b, 2 * a, 2 * b)['abAB'.index(one)]:,}" for one in order)])
        for label, (a, b) in LINES.items()
    )
    return "\n".join(["Consolidated income statement", heading, *rows, "See notes."])


@pytest.mark.parametrize(
    ("heading", "order", "scale", "currency"),
    [
        ("2024 | 2024 | 2023\nRMB’000 | US$’000 | RMB’000", "aAb", 1e3, "CNY"),
        ("2023 | 2024 | 2024\nRMB’000 | US$’000 | RMB’000", "bAa", 1e3, "CNY"),
        ("2024 | 2024 | 2023\nUS$ million | INR crore | INR crore", "Aab", 1e7, "INR"),
        ("Millions of yen | Thousands of U.S. dollars\n2023 | 2024 | 2024", "baA", 1e6, "JPY"),
        ("Group | Company | Group\n2024 | 2024 | 2023\n£m | £m | £m", "aAb", 1e6, "GBP"),
        ("2024 | 2023 | 2023\nAs previously stated | Restated\n£m | £m | £m", "aBb", 1e6, "GBP"),
    ],
)
def test_the_extra_column_is_left_out_wherever_it_stands(heading, order, scale, currency):
    assert found(statement(heading, order))["revenue"] == (48_310 * scale, 41_020 * scale, currency)


@pytest.mark.parametrize(
    ("heading", "order"),
    [
        ("2024 | 2024 | 2023\nStatutory | Adjusted | Statutory\n£m | £m | £m", "aAb"),
        ("2024 | 2023 | 2024\n¥ million | ¥ million | US$’000", "abA"),
        ("(Kharab of US dollars)\n2024 | 2023", "ab"),
        ("2024 | 2023\nUSD Bio. | USD Bio.", "ab"),
        ("2024 | 2023\nUS$ 万 | US$ 万", "ab"),
    ],
)
def test_a_column_or_a_unit_in_doubt_gives_nothing(heading, order):
    assert found(statement(heading, order)) == {}


def test_a_line_of_known_words_means_whole_units():
    heading = "(All amounts expressed in United States dollars, except share data)\n2024 | 2023"
    assert found(statement(heading))["revenue"] == (48_310, 41_020, "USD")


@pytest.mark.parametrize(
    ("name", "is_given"), [("Orrel Holdings LLC", False), ("Tarnwick Inc.", True)]
)
def test_a_statement_under_another_companys_name_is_not_given(name, is_given):
    text = f"Tarnwick Inc.\nAnnual Report 2024---{name}\n" + statement("2024 | 2023\n£m | £m")
    assert bool(found(text, company="Tarnwick Inc.")) == is_given


def test_a_notes_number_does_not_pass_for_rounding():
    text = statement("Note | 2024 | 2023\n£m | £m").replace(
        "Costs | -42,160 | -39,600", "Costs | -42,160 | -38,477\nImpairment | 2 | -1,123"
    )
    lines = read(text).statements["income_statement"].lines
    assert next(line.amounts for line in lines if line.label == "Impairment") == (0, -1_123)


def test_a_column_of_notes_is_no_years_though_a_date_above_could_head_it():
    text = statement("Signed on 3 March 2025\n2024\n£m\n2023\n£m")
    for label in LINES:
        text = text.replace(f"{label} |", f"{label} | 4 |")
    assert found(text)["net_profit"] == (4_692e6, 1_140e6, "GBP")


def test_an_untitled_table_is_the_statement_only_if_it_runs_down_to_earnings_a_share():
    table = statement("Note | 2024 | 2023\n£’000 | £’000").split("\n", 1)[1]
    text = "Notes to the accounts\n" + table.removesuffix("See notes.")
    assert found(text) == {}
    assert "revenue" in found(text + "Basic earnings per share | 39.1p | 9.5p")
