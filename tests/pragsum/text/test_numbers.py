from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.text.numbers import decimal_mark_of, parse_cell, parse_prose_digits


@given(
    st.integers(1, 10**12),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["-{}", "−{}", "({})", "$({})", "{}-", "({})¹", "-{}⁽¹⁾", "-{}¹,²"]),
)
def test_a_cell_and_prose_give_one_value(cents, marks, negative):
    value = Decimal(cents) / 100
    written = f"{value:,.2f}".translate(str.maketrans(",.", marks))
    assert decimal_mark_of([written] * 2, ".") == marks[1]
    assert parse_cell(written, marks[1]) == parse_prose_digits(written, ".") == value
    assert parse_cell(negative.format(written), marks[1]) == -value


@pytest.mark.parametrize("cell", ["(1", "5)", "1,23", "1.2.3", "007"])
def test_a_malformed_cell_has_no_value(cell):
    assert parse_cell(cell, ".") is None


def test_the_usual_mark_decides_only_where_the_number_is_ambiguous():
    assert [parse_prose_digits("1,234", mark) for mark in ".,"] == [1234, Decimal("1.234")]
    assert parse_prose_digits("0,234", ".") == Decimal("0.234")
