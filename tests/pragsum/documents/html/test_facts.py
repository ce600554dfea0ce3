import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.model import Fact
from tests.pragsum.documents.markup import PROSE, RESOURCES, number, page
from tests.support.decoding import read_html


def facts(body, hidden=""):
    return read_html(page(RESOURCES.format(hidden=hidden) + body)).facts


def test_a_number_has_its_scale_sign_currency_period_and_label():
    tagged = number("1,204.1", more='format="ixt:num-dot-decimal" scale="6" sign="-"')
    assert facts(f"<table><tr><td/><td>Net <b>sales</b></td><td>({tagged})</td></tr></table>") == (
        Fact("ifrs-full:Revenue", -1_204_100_000, "EUR", "2023-02-01", "2024-01-31", "Net sales"),
    )


@pytest.mark.parametrize(
    ("text", "form", "value"),
    [
        ("1.204,5", "ixt:num-comma-decimal", 1204.5),
        ("1&#160;204,5", "ixt4:numcommadecimal", 1204.5),
        ("1'204.5", "ixt:num-dot-decimal-apos", 1204.5),
        ("1,204", "ixt:numcommadot", 1204),
        ("1,<span>2</span>04", "ixt:numdotdecimal", 1204),
        ("3 euro 5", "ixt:num-unit-decimal", 3.05),
        ("—", "ixt:fixed-zero", 0),
        ("-", "ixt:zerodash", 0),
        ("12.5", "", 12.5),
    ],
)
def test_each_format_of_a_number_is_read(text, form, value):
    assert facts(number(text, more=f'format="{form}"'))[0].value == value


@pytest.mark.parametrize("text", ["", "1,204", "n/a", "1e400", "nan"])
def test_a_number_that_does_not_fit_its_format_is_left_out(text):
    assert facts(number(text)) == ()


def test_only_amounts_and_amounts_a_share_have_a_currency():
    found = facts(number("39.1", unit="eps", more='scale="-2"') + number("7", "day", "shares"))
    assert [(fact.value, fact.currency, fact.period_start) for fact in found] == [
        (0.391, "EUR", "2023-02-01"),
        (7, None, None),
    ]


def test_facts_about_a_part_of_the_entity_and_repeats_are_left_out():
    found = facts(number(1, "segment") + number(2, "scenario") + number(3) + number(3))
    assert [fact.value for fact in found] == [3]


def test_short_words_are_facts_in_the_hidden_header_too_but_sections_are_not():
    words = '<ix:nonNumeric name="dei:Name" contextRef="year">{}</ix:nonNumeric>'.format
    hidden = words("Fenwold <ix:exclude>(draft)</ix:exclude> plc")
    assert [fact.value for fact in facts(words(PROSE), hidden)] == ["Fenwold plc"]


@given(st.integers(0, 10**12), st.integers(-2, 9))
def test_a_scaled_number_is_the_nearest_float(value, scale):
    text = f"{value:,}".replace(",", ".")
    (fact,) = facts(number(text, more=f'format="ixt:num-comma-decimal" scale="{scale}"'))
    assert fact.value == (float(value * 10**scale) if scale >= 0 else value / 10**-scale)
