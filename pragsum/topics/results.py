"""The sentences that state the statutory result, and those that say what moved it."""

import numpy as np
from numpy.typing import NDArray

from pragsum.retrieval.vectors import Vectors
from pragsum.topics.reading import Reading
from pragsum.topics.ties import states_figure

_BEFORE_TAX = 0.6
_NEARLY = 0.5
# Wording alone may be a segment's result, or another year's.
_BY_WORDING = 0.4
# The owners' share of a result is as a rule within this much of the whole.
_MINORITIES = 0.06
_MANY_SENTENCES = 100


def states_result(reading: Reading) -> Vectors:
    """From 0 to 1, how surely each sentence gives the year's statutory profit or loss."""
    terms, amounts = reading.terms, reading.amounts
    net, pretax = reading.figures.get("net_profit"), reading.figures.get("pretax_profit")
    is_named = terms.has("bottom_line")
    named = np.maximum(is_named, 0.5 * terms.has("profit", "loss"))
    is_plain = is_named * _has_money(reading) * (1 - terms.has("adjusted", "segment"))
    ways = [
        named * states_figure(amounts, net),
        _NEARLY * is_plain * _is_near(reading, "net_profit"),
    ]
    if pretax and not (net and net.value < 0 < pretax.value):
        ways.append(_BEFORE_TAX * named * states_figure(amounts, pretax))
    if not (net and pretax):
        names_sign = terms.has("loss") if net and net.value < 0 else 1
        is_whole = (1 - terms.has("part_of_year")) * ~_may_be_a_segments(reading)
        ways.append(_BY_WORDING * is_plain * names_sign * is_whole)
    if reading.is_fund:
        ways.append(2 * states_fund_return(reading))
    return np.asarray(np.max(ways, axis=0).clip(max=1), np.float32)


def is_other_result(reading: Reading) -> NDArray[np.bool_]:
    """It gives a profit as the statutory one, but not the group's: a parent's alone, say."""
    terms, names = reading.terms, ("net_profit", "pretax_profit")
    is_known = all(reading.figures.get(name) for name in names)
    is_explained = terms.has("adjusted", "segment", "cause", "one_off", "impairment", "disposal")
    is_ours = np.any([_is_near(reading, name) for name in (*names, "eps", "revenue")], axis=0)
    gives_result = terms.has("bottom_line") * _has_money(reading) * (1 - is_explained) > 0
    is_other: NDArray[np.bool_] = gives_result & ~is_ours & (is_known | _may_be_a_segments(reading))
    return is_other


def _may_be_a_segments(reading: Reading) -> NDArray[np.bool_]:
    """In a report that says much of segments, only a sentence that names the whole is sure."""
    has = reading.terms.has
    has_segments = reading.statements is not None and has("segment").sum() >= _MANY_SENTENCES
    is_unsure: NDArray[np.bool_] = (has("whole_company", "speaker") == 0) & has_segments
    return is_unsure


def states_cause(reading: Reading) -> Vectors:
    """From 0 to 1, how far each sentence reads as the cause of a change in profit."""
    terms = reading.terms
    of_profit = terms.has("profit", "loss", "bottom_line", "operating_result", "cost")
    explains = terms.has("cause", "mainly") * (0.6 + 0.4 * of_profit)
    return np.asarray(
        np.maximum(explains, terms.has("impairment", "one_off") * _has_money(reading))
    )


def states_main_cause(reading: Reading) -> Vectors:
    """As `states_cause`, but most for the cause of the whole company's result."""
    has = reading.terms.has
    cause = states_cause(reading) * (1 + has("profit", "loss", "bottom_line", "impairment")) / 2
    is_aside = has("segment", "adjusted", "cash_flow")
    return np.asarray(np.maximum(cause, 1.5 * explains_result(reading)) * (1 - is_aside / 2))


def explains_result(reading: Reading) -> Vectors:
    """1 for a sentence that gives a cause or a cost right after the statutory result."""
    terms = reading.terms
    is_item = terms.has("cost", "one_off", "impairment") * _has_money(reading)
    explains = np.maximum(terms.has("cause", "mainly"), is_item) * reading.goes_on
    return np.asarray(explains * np.roll(states_result(reading) >= _NEARLY, 1), np.float32)


def states_fund_return(reading: Reading) -> Vectors:
    """A fund's result is the return on its net assets, which its report gives early."""
    terms, amounts = reading.terms, reading.amounts
    rates = amounts.count(amounts.of("percent")).clip(max=2) / 2
    gives = terms.has("net_asset_value") * terms.has("bottom_line", "rise", "fall") * rates
    gives *= np.array([unit.kind == "paragraph" for unit in reading.units]) & (terms.counts > 12)
    return np.asarray(gives / np.cumsum(gives).clip(1) ** 0.5, np.float32)


def _has_money(reading: Reading) -> NDArray[np.bool_]:
    return reading.amounts.count(reading.amounts.of("money")) > 0


def _is_near(reading: Reading, name: str) -> NDArray[np.bool_]:
    amounts, figure = reading.amounts, reading.figures.get(name)
    value = abs(figure.value) if figure else np.nan
    slack = np.maximum(_MINORITIES * value, amounts.steps / 2)
    return amounts.count((np.abs(amounts.values - value) <= slack) & amounts.of("money")) > 0
