import pytest

from pragsum.rendering.amounts import written_amount, written_change


@pytest.mark.parametrize(
    ("value", "currency", "is_per_share", "text"),
    [
        (62_343_810_000, "USD", False, "$62.3bn"),
        (999_700_000, "EUR", False, "€1.00bn"),
        (-89_234_000, "AUD", False, "-A$89.2m"),
        (206_000, "GBP", False, "£206,000"),
        (148_000_000, "CHF", False, "CHF 148m"),
        (0.008, "GBP", True, "0.8p"),
        (0.391, "GBP", True, "39.1p"),
        (-0.4, "USD", True, "-$0.40"),
        (0.0004, "AUD", True, "A$0.0004"),
    ],
)
def test_an_amount_is_written_as_people_write_it(value, currency, is_per_share, text):
    assert written_amount(value, currency, is_per_share) == text


@pytest.mark.parametrize(
    ("value", "prior", "text"),
    [(118, 100, "+18%"), (97.5, 100, "-2.5%"), (5, 5, "0%"), (5, None, "")]
    + [(value, prior, "n/m") for value, prior in [(5, 0), (5, -2), (-5, 2), (-5, -2)]],
)
def test_a_change_is_a_percentage_only_where_that_means_something(value, prior, text):
    assert written_change(value, prior) == text
