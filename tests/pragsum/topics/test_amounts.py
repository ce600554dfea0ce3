import pytest

from pragsum.topics.amounts import KINDS, read_amounts


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("£48.3m, up 12% on FY30", "en", [(48.3e6, "money"), (12, "percent"), (2030, "year")]),
        ("$(1.2) billion from 16 sites", "en", [(1.2e9, "money"), (16, "count")]),
        ("39.1p in 2031", "en", [(0.391, "money"), (2031, "year")]),
        ("1.156,4 Mio. € bzw. 5,1 Prozent", "de", [(1156.4e6, "money"), (5.1, "percent")]),
        ("5,1 millions d’euros", "fr", [(5.1e6, "money")]),
        ("5,1 εκατ. ευρώ", "el", [(5.1e6, "money")]),
    ],
)
def test_numbers_are_read_with_their_scale_and_kind(text, language, expected):
    amounts = read_amounts([text], language)
    assert amounts.values.tolist() == pytest.approx([value for value, _ in expected])
    assert [KINDS[kind] for kind in amounts.kinds] == [kind for _, kind in expected]


def test_a_unit_after_last_years_amount_is_this_years_too():
    assert read_amounts(["14,5 (2030: 14,8) Mrd. €"], "de").values[0] == 14.5e9


def test_an_amount_equals_a_figure_that_rounds_to_it():
    amounts = read_amounts(["£1.5m", "£1.4m", "£1.45m", "£1,456,000", "£1m"], "en")
    assert amounts.equal(-1_456_000).tolist() == [True, False, True, True, False]
