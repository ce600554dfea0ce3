"""Last year's outlook beside this year's result."""

from collections.abc import Iterator

from pragsum.changes.figures import figure_change
from pragsum.changes.forecasts import Forecast
from pragsum.changes.model import Change
from pragsum.changes.report import Report

_MOST_FORECASTS = 3
# An outlook that names no figure stands beside these.
_HEADLINE = ["revenue", "net_profit"]


def outlook_and_result(old: Report, new: Report) -> Iterator[Change]:
    """One forecast for each figure. A general outlook is given if none is on the results."""
    shown: set[str] = set()
    count = 0
    for forecast in old.forecasts:
        is_covered = shown.intersection(forecast.names) if forecast.names else shown - {"capex"}
        if not is_covered and count < _MOST_FORECASTS and (change := _beside(forecast, old, new)):
            count += 1
            shown.update(forecast.names or _HEADLINE)
            yield change


def _beside(forecast: Forecast, old: Report, new: Report) -> Change | None:
    names = forecast.names or _HEADLINE
    results = [change for name in names if (change := figure_change(name, old, new))][:2]
    if not results:
        return None
    statement = " ".join([*(one.statement for one in results), "Last year's outlook was:"])
    first = results[0]
    return Change("outlook", statement, forecast.text, first.subject, forecast.page, first.new_page)
