"""Comparatives that differ from what was first reported."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from math import isclose, log10

from pragsum.changes.model import Change
from pragsum.changes.reasons import Reason, find_reasons, find_split
from pragsum.changes.report import Report, years_between
from pragsum.figures.definitions import FIGURES
from pragsum.figures.model import Line
from pragsum.rendering.amounts import written_amount
from pragsum.text.folding import fold_words

# A split's ratio is one of small whole numbers, as in 20-for-1 and 3-for-2.
_MOST_OLD_SHARES = 4
_LEAST_SPLIT = 1.2
# So many differences at once are no misreading.
_FEWEST_TOGETHER = 3
_MOST_UNEXPLAINED, _SLIGHT_SHARE_OF_REVENUE = 0.3, 0.02


def restated_figures(old: Report, new: Report) -> list[Change]:
    """Two reports for one period, such as an amendment and its original, compare as they stand."""
    if (column := years_between(old, new)) not in (0, 1):
        return []
    found = [change for name in FIGURES if (change := _difference(name, old, new, column))]
    per_share = [change for change in found if FIGURES[change.subject or ""].is_per_share]
    splits = list(_splits(per_share, found, old, new))
    others = [change for change in found if change.subject not in {one.subject for one in splits}]
    reasons = find_reasons(old, new, others) if others else []
    is_borne_out = len(others) >= _FEWEST_TOGETHER or column == 0
    return [
        _with_reason(change, reason)
        for change, reason in zip(others, reasons, strict=True)
        if reason or is_borne_out or not _is_too_large(change, new)
    ] + splits


def _is_too_large(change: Change, new: Report) -> bool:
    """For a report to pass over in silence. It was more likely read from another column."""
    revenue = new.statements.figures["revenue"]
    is_money = not FIGURES[change.subject or ""].is_per_share
    slight = _SLIGHT_SHARE_OF_REVENUE * revenue.value if revenue and is_money else 0
    before, now = change.old_value or 0, change.new_value or 0
    return abs(now - before) > max(_MOST_UNEXPLAINED * abs(before), slight)


def _difference(name: str, old: Report, new: Report, column: int) -> Change | None:
    before, now = old.statements.figures[name], new.statements.figures[name]
    if not (before and now) or before.currency != now.currency:
        return None
    given = now.prior if column else now.value
    if given is None or _is_same(before.value, given, _rounding(name, old, new)):
        return None
    if _is_another_line(name, old, new, column) or _is_in_doubt(name, old, new, column):
        return None
    return Change(
        "restated",
        f"{FIGURES[name].title} for {old.year or 'the year before'}: now given as "
        f"{_against_first(name, given, before.value, now.currency)}.",
        subject=name,
        old_page=before.page,
        new_page=now.page,
        old_value=before.value,
        new_value=given,
        currency=now.currency,
    )


def _against_first(name: str, given: float, first: float, currency: str) -> str:
    if FIGURES[name].is_per_share:
        now, then = (written_amount(value, currency, True) for value in (given, first))
        return f"{now}, and was first reported as {then}"
    # Rounded, the two amounts may look alike.
    now, difference = (written_amount(value, currency) for value in (given, abs(given - first)))
    return f"{now}, which is {difference} {'more' if given > first else 'less'} than first reported"


def _rounding(name: str, *reports: Report) -> float:
    """The last printed place of the coarser report. A rounded amount may differ by as much."""
    places = {_last_place(_lines(report, name, only_its_own=False)) for report in reports}
    return 0 if FIGURES[name].is_per_share else max(1, *places)


def _last_place(lines: list[Line]) -> float:
    return min(
        (
            10.0 ** (line.power + min(0, int(Decimal(str(amount)).normalize().as_tuple().exponent)))
            for line in lines
            for amount in line.amounts
            if amount and line.power is not None and line.measure == "money"
        ),
        default=1,
    )


def _is_same(first: float, given: float, rounding: float) -> bool:
    """A sign or a scale that differs alone is far more often misread than restated."""
    if abs(abs(first) - abs(given)) <= rounding or isclose(abs(first), abs(given)):
        return True
    powers = log10(abs(first / given)) if first and given else 0
    return round(powers) in (-6, -3, -2, 2, 3, 6) and abs(powers - round(powers)) < 0.001


def _lines(report: Report, name: str, *, only_its_own: bool = True) -> list[Line]:
    statement = report.statements.statements[FIGURES[name].statement]
    lines = statement.lines if statement else ()
    return [line for line in lines if line.amounts and (line.figure == name or not only_its_own)]


def _is_another_line(name: str, old: Report, new: Report, column: int) -> bool:
    """Whether the figure was read from other lines this time, and the same lines still agree."""
    own = _lines(old, name), _lines(new, name)
    if not all(own):
        # It was read from XBRL's tags, or from a sentence. A dividend may be paid or declared.
        return name == "dividend_per_share" or not (old.document.facts and new.document.facts)
    printed = [
        _amounts(_lines(report, name, only_its_own=False), place)
        for report, place in ((old, 0), (new, column))
    ]
    if _amounts(own[0], 0) <= printed[1] or _amounts(own[1], column) <= printed[0]:
        return True
    labels = [{fold_words(line.label) for line in lines} for lines in own]
    return name in ("debt", "capex") and labels[0] != labels[1]


def _is_in_doubt(name: str, old: Report, new: Report, column: int) -> bool:
    """An amount that takes part in no sum may have been misread."""
    return not FIGURES[name].is_per_share and not all(
        all(line.proved[place : place + 1])
        for report, place in ((old, 0), (new, column))
        for line in _lines(report, name)
    )


def _amounts(lines: list[Line], column: int) -> set[float]:
    return {abs(value) for line in lines for value in line.values[column : column + 1] if value}


def _splits(
    per_share: list[Change], found: list[Change], old: Report, new: Report
) -> Iterator[Change]:
    """A split divides the amounts a share, and leaves the profit as it was."""
    profit = next((change for change in found if change.subject == "net_profit"), None)
    for change in per_share:
        scale = _ratio(profit) if profit and change.subject == "eps" else 1
        if not (scale and (ratio := _split_ratio(change, _ratio(change) / scale))):
            continue
        reason = find_split(old, new)
        if reason or (max(ratio, 1 / ratio) >= 2 and not profit):
            kind = "split" if ratio > 1 else "consolidation (a reverse split)"
            hedge = "reflects" if reason else "matches"
            named = f"This {hedge} a {ratio.numerator}-for-{ratio.denominator} share {kind}."
            split = replace(change, statement=f"{change.statement} {named}", is_split=True)
            yield _with_reason(split, reason)


def _ratio(change: Change) -> float:
    return (change.old_value or 0) / change.new_value if change.new_value else 0


def _split_ratio(change: Change, ratio: float) -> Fraction | None:
    """New shares for each old one, where the amounts, as they are rounded, fit a simple ratio."""
    if ratio <= 0 or max(ratio, 1 / ratio) < _LEAST_SPLIT:
        return None
    smaller = min(abs(change.old_value or 0), abs(change.new_value or 0))
    places = max(2, -int(Decimal(str(smaller)).as_tuple().exponent))
    tolerance = min(0.1, 0.005 + 10.0**-places / smaller)
    larger = max(ratio, 1 / ratio)
    for old_shares in range(1, _MOST_OLD_SHARES + 1):
        simple = Fraction(round(larger * old_shares), old_shares)
        if simple > 1 and isclose(simple, larger, rel_tol=tolerance):
            return simple if ratio > 1 else 1 / simple
    return None


def _with_reason(change: Change, reason: Reason | None) -> Change:
    if reason is None:
        return change
    statement = f"{change.statement} {reason.remark}".strip()
    return replace(change, statement=statement, quotation=reason.quotation, reason_page=reason.page)
