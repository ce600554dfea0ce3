import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.rendering.bar_charts import bar_chart


@given(st.lists(st.none() | st.integers(-(10**12), 10**12)))
def test_each_bar_stands_on_zero_or_hangs_from_it_inside_the_chart(values):
    zero, bars = bar_chart(values)
    for value, bar in zip(values, bars, strict=True):
        assert (value is None) == (bar is None)
        if bar:
            assert (bar.top if value < 0 else bar.top + bar.height) == pytest.approx(zero, abs=1e-6)
            assert bar.top >= 0 and bar.top + bar.height <= 100.001
