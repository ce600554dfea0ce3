"""Whether a figure in a summary is a source's figure, exactly or rounded."""

from math import isclose

from pragsum.checking.mentions import Mention
from pragsum.checking.quantities import CENT, DOLLAR, Quantity

_DOLLARS = {"USD", "AUD", "CAD", "NZD", "SGD", "HKD", "TWD", "MXN", "CLP", "COP", "ARS"}
# How far rounding may move a figure, and how far a hedge such as "about" may, as shares of it.
_MOST_ROUNDING = 1 / 3
_MOST_HEDGING = 0.1


def is_same_amount(claimed: Mention, stated: Quantity) -> bool:
    # A summary's range means what it seems to; a source's may be read either way.
    quantity = claimed.quantity
    return any(
        _is_same_unit(one, other) and _is_near(one, other.value, claimed.hedge, other)
        for one in quantity.readings
        for other in stated.readings
        if one is quantity.readings[0] or (other is stated and stated.kind == one.kind)
    )


def is_exact(claimed: Quantity, stated: Quantity) -> bool:
    return any(isclose(a.value, b.value) for a in claimed.readings for b in stated.readings)


def how_it_differs(claimed: Quantity, stated: Quantity) -> str | None:
    """For two figures with the same digits: whether currency, scale or unit differs."""
    if (
        claimed.is_date
        or stated.is_date
        or not isclose(claimed.numeral.value, stated.numeral.value)
    ):
        return None
    if claimed.kind == stated.kind == "money" and not _is_same_unit(claimed, stated):
        return "currency"
    return "scale" if _is_same_unit(claimed, stated) else "unit"


def fits_share(claimed: Mention, percent: float) -> bool:
    """Whether a rough share, such as "doubled" or "a third", is near this percentage."""
    value = claimed.quantity.value
    slack = 0.1 * value + (5 if value >= 100 else 0)
    low = value if claimed.hedge == "over" else value - slack * (2 if claimed.hedge else 1)
    high = value if claimed.hedge == "under" else value + slack
    return low <= percent <= (high + 0.8 * value if claimed.hedge == "over" else high)


def _is_same_unit(claimed: Quantity, stated: Quantity) -> bool:
    if claimed.kind != stated.kind:
        # Leaving the currency out says nothing false, and a year may be a count of two thousand.
        is_unnamed = (claimed.kind, stated.kind) == ("count", "money") and claimed.factor > 1
        kinds = {claimed.kind, stated.kind}
        return is_unnamed or (kinds == {"year", "count"} and claimed.value == stated.value)
    pair = {claimed.currency, stated.currency}
    if CENT in pair:
        return "GBP" not in pair
    return len(pair) == 1 or (DOLLAR in pair and bool(pair & _DOLLARS))


def _is_near(claimed: Quantity, true: float, hedge: str | None, stated: Quantity) -> bool:
    value = claimed.value
    if isclose(value, true):
        return True
    if claimed.is_date or stated.numeral.form in ("ordinal", "article"):
        return False
    if claimed.numeral.form == "share":
        return False
    step = claimed.numeral.step * claimed.factor
    if stated.numeral.form == "share":
        return abs(value - true) < 1 and step >= 1
    # Trailing zeros may be rounding: all after a hedge, or else all but two digits.
    if claimed.numeral.step == 1 and claimed.numeral.value:
        digits = f"{claimed.numeral.value:.0f}"
        kept = max(len(digits.rstrip("0")), 1 if hedge else 2)
        coarse = step * 10 ** max(0, len(digits) - kept)
        step = max(step, min(coarse, 2 * _MOST_HEDGING * true))
    gap = true - value
    if hedge in ("over", "under"):
        is_round = claimed.numeral.step == 1 and claimed.numeral.value % 5 == 0
        reach = max(step, min(5 * claimed.factor, 2 * _MOST_HEDGING * value)) if is_round else step
        return 0 < (gap if hedge == "over" else -gap) < reach
    return abs(gap) <= min(step / 2 * (1 + 1e-9), _MOST_ROUNDING * true)
