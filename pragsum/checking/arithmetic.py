"""Figures that no source prints, but that follow from those it does: changes, ratios and sums."""

from collections.abc import Iterator
from dataclasses import replace

from pragsum.checking.mentions import Facet, Mention
from pragsum.checking.numerals import Numeral
from pragsum.checking.quantities import Kind

# A figure, and a sentence that states it, with {} in its place.
Derived = tuple[Mention, str]


def changes_of(stated: Mention) -> Iterator[Derived]:
    """From the figure that it is compared with, as an amount and as a percentage."""
    if not (stated.prior and stated.trend) or stated.quantity.is_date:
        return
    now, before, kind = _signed(stated), _signed(stated.prior), stated.quantity.readings[0].kind
    sizes: list[tuple[Kind, float]] = [("points" if kind == "percent" else kind, abs(now - before))]
    if now * before > 0 and kind != "percent":
        sizes += [("percent", 100 * abs(now / before - 1))]
        if abs(now) > abs(before):
            sizes += [("times", now / before)]
    noun = "an increase" if stated.trend == "up" else "a decrease"
    facets = stated.facets | {"direction": Facet.of(stated.trend), "sign": Facet()}
    for unit, size in sizes:
        change = replace(_with_amount(stated, unit, size), facets=facets, trend=stated.trend)
        change.role = None if unit == "times" else "change"
        yield change, f"That is {noun} of {{}}."


def combinations_of(one: Mention, other: Mention) -> Iterator[Derived]:
    """The ratio, the sum and the difference of two amounts of one year."""
    first, second = one.quantity.readings[0], other.quantity.readings[0]
    if first.kind != second.kind or one.is_prior != other.is_prior or not second.value:
        return
    if first.kind not in ("money", "count") or "change" in (one.role, other.role):
        return
    a, b = one.written, other.written
    results: list[tuple[Kind, float, str]] = [
        ("percent", 100 * first.value / second.value, f"{a} is {{}} of {b}."),
        ("times", first.value / second.value, f"{a} is {{}} {b}."),
        (first.kind, first.value + second.value, f"Together, {a} and {b} make {{}}."),
        (first.kind, first.value - second.value, f"{a} less {b} leaves {{}}."),
    ]
    for kind, value, wording in results:
        if value > 0:
            yield replace(_with_amount(one, kind, value), label=other.label | one.label), wording


def _signed(mention: Mention) -> float:
    value = mention.quantity.readings[0].value
    return -value if mention.facet("sign").likely == "loss" else value


def _with_amount(base: Mention, kind: Kind, value: float) -> Mention:
    quantity = base.quantity.readings[0]
    currency = quantity.currency if kind == "money" else None
    quantity = replace(quantity, numeral=Numeral(0, 0, value), kind=kind, currency=currency)
    return Mention(replace(quantity, factor=1.0, mark="", alternative=None), "", label=base.label)
