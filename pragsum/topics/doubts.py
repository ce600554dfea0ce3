"""Lowers the worth of sentences that would mislead apart from their report."""

import numpy as np
from numpy.typing import NDArray

from pragsum.retrieval.vectors import Vectors
from pragsum.text.folding import fold_words
from pragsum.topics.model import BUSINESS, LIQUIDITY, OUTLOOK, RESULTS, ROLES_OF
from pragsum.topics.network import on_topic
from pragsum.topics.phrases import phrases_of
from pragsum.topics.reading import Reading
from pragsum.topics.results import is_other_result
from pragsum.topics.scope import hides_segment, is_in, tells_cash_flow
from pragsum.topics.years import names_year, tells_last_year

# What is left of the worth of a sentence that may mislead.
_DOUBTFUL = 0.1
_WORTH_A_LOOK = 0.03


def doubt(reading: Reading, worth: Vectors) -> Vectors:
    worth = worth.copy()
    for topic, is_doubtful in _doubtful(reading):
        worth[is_doubtful, ROLES_OF[topic]] *= _DOUBTFUL
    if reading.statements:
        worth[hides_segment(reading), ROLES_OF[RESULTS]] = 0
    _doubt_forecasts(reading, worth)
    return worth


def _doubtful(reading: Reading) -> list[tuple[int, NDArray[np.bool_]]]:
    """Topics, each with the sentences that would mislead there."""
    has, is_old = reading.terms.has, tells_last_year(reading)
    found = [(RESULTS, is_old | is_other_result(reading)), (LIQUIDITY, is_old)]
    if not reading.statements:
        return found
    is_aside = is_in(reading, "risks") & (has("rise", "fall", "bottom_line", "loss") == 0)
    found += [(BUSINESS, _is_news(reading)), (RESULTS, tells_cash_flow(reading) | is_aside)]
    if reading.is_fund:
        # Elsewhere, the prospects are those of the companies that it holds.
        found.append((OUTLOOK, ~is_in(reading, "letter", "outlook")))
    if reading.statements.industry == "bank":
        # A bank's loans and defaults are its customers'.
        found.append((LIQUIDITY, has("capital_ratio", "cash", "debt") == 0))
    return found


def _is_news(reading: Reading) -> NDArray[np.bool_]:
    """It tells of the year, and so doesn't say what the company does."""
    has, amounts = reading.terms.has, reading.amounts
    is_dated = (amounts.count(amounts.of("money")) > 0) | names_year(reading, -1)
    is_dated |= has("rise", "fall", "disposal") > 0
    news: NDArray[np.bool_] = is_dated & (has("kind_of_company", "activity") == 0)
    return news


def _doubt_forecasts(reading: Reading, worth: Vectors) -> None:
    """Last year's forecast is no outlook, and one for the economy is not the company's."""
    phrases, names_next = phrases_of(reading.document.language), names_year(reading, 1)
    for index in np.flatnonzero(on_topic(worth, OUTLOOK) > _WORTH_A_LOOK).tolist():
        folded = fold_words(reading.texts[index])
        if not names_next[index] and phrases.old_forecast.search(folded):
            worth[index, ROLES_OF[OUTLOOK]] = 0
        elif phrases.economy.search(folded):
            worth[index, ROLES_OF[OUTLOOK]] *= _DOUBTFUL
