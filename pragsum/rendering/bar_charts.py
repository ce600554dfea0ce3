"""The geometry of a small bar chart, in percent of its height."""

from collections.abc import Sequence
from typing import NamedTuple


class Bar(NamedTuple):
    top: float
    height: float


class BarChart(NamedTuple):
    # How far down the line of zero lies.
    zero: float
    bars: list[Bar | None]


def bar_chart(values: Sequence[float | None]) -> BarChart:
    """Every bar starts at zero, so that its length is true to its amount."""
    known = [0.0, *(value for value in values if value is not None)]
    highest, lowest = max(known), min(known)
    if highest == lowest:
        highest = 1.0
    scale = 100 / (highest - lowest)
    bars = [
        None if value is None else Bar(scale * (highest - max(value, 0)), scale * abs(value))
        for value in values
    ]
    return BarChart(scale * highest, bars)
