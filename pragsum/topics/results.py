"""The sentences that state the statutory result, and those that say what moved it."""

import numpy as np

from pragsum.retrieval.vectors import Vectors
from pragsum.topics.reading import Reading
from pragsum.topics.ties import states_figure

_BEFORE_TAX = 0.7
# Wording alone may be a segment's result, or another year's.
_BY_WORDING = 0.5


def states_result(reading: Reading) -> Vectors:
    """From 0 to 1, how surely each sentence gives the year's statutory profit or loss."""
    terms, amounts = reading.terms, reading.amounts
    net, pretax = reading.figures.get("net_profit"), reading.figures.get("pretax_profit")
    is_named = terms.has("bottom_line")
    named = np.maximum(is_named, 0.6 * terms.has("profit", "loss"))
    sureness = named * states_figure(amounts, net)
    if pretax and not (net and net.value < 0 < pretax.value):
        sureness = np.maximum(sureness, _BEFORE_TAX * named * states_figure(amounts, pretax))
    if not pretax or not sureness.any():
        is_plain = (amounts.count(amounts.of("money")) > 0) * (1 - terms.has("adjusted"))
        is_whole = 1 - terms.has("segment", "part_of_year")
        names_sign = terms.has("loss") if net and net.value < 0 else 1
        worded = _BY_WORDING * is_named * is_plain * is_whole * names_sign
        sureness = np.maximum(sureness, worded * (0 if net and pretax else 1))
    return np.asarray(sureness, np.float32)


def states_cause(reading: Reading) -> Vectors:
    """From 0 to 1, how far each sentence reads as the cause of a change in profit."""
    terms = reading.terms
    of_profit = terms.has("profit", "loss", "bottom_line", "operating_result", "cost")
    explains = terms.has("cause", "mainly") * (0.5 + 0.5 * of_profit)
    has_amount = reading.amounts.count(reading.amounts.of("money")) > 0
    return np.asarray(np.maximum(explains, terms.has("impairment", "one_off") * has_amount))
